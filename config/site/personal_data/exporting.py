"""A zip of all a member's data, written a few rows at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder

from accounts.models import User
from config.site.personal_data import records
from config.site.personal_data.inventory import HOLDINGS
from games import engine
from games.engine.replay import Replay, TimedAction
from games.models import Game, Move
from games.selectors import own_games

GAMES_A_QUERY = 100


def write_zip(user: User, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(records.account(user), indent=2) + "\n")
        for read in dict.fromkeys(holding.export for holding in HOLDINGS.values()):
            _write_list(archive, f"{read.__name__}.json", read(user))
        for game, replay in _replays(user):
            archive.writestr(records.replay_path(game), engine.write_replay(replay))


def _write_list(archive: ZipFile, name: str, rows: Iterable[records.Record]) -> None:
    with archive.open(name, "w") as member:
        member.write(b"[")
        for index, row in enumerate(rows):
            member.write(f"{',' if index else ''}\n  {_json(row)}".encode())
        member.write(b"\n]\n")


def _json(record: records.Record, indent: int | None = None) -> str:
    return json.dumps(record, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)


def _replays(user: User) -> Iterator[tuple[Game, Replay]]:
    revealed = own_games(user).filter(deal__revealed_at__isnull=False).defer("state")
    games = revealed.iterator(chunk_size=GAMES_A_QUERY)
    while batch := list(islice(games, GAMES_A_QUERY)):
        logs = defaultdict(list)
        moves = Move.objects.filter(game__in=batch).order_by("game", "seq")
        for game_id, action, ms in moves.values_list("game", "action", "ms"):
            logs[game_id].append((action, ms))
        for game in batch:
            # A game still in play may have moved on since its score was read.
            yield game, _replay(user, game, logs[game.pk][: game.seq])


def _replay(user: User, game: Game, log: list[tuple[str, int]]) -> Replay:
    """What ``replay_of`` gives, from a log that is already read."""
    variant = game.variant
    return Replay(
        variant=variant,
        seed=game.deal.seed,
        deck=game.deal.cards,
        actions=tuple(TimedAction(variant.read(action), ms) for action, ms in log),
        limit=game.time_limit,
        score=game.score,
        headers={"Player": user.display_name, "Date": game.started_at.date().isoformat()},
    )
