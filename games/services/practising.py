"""Starting practice games."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import engine
from games.engine.actions import END, UNDO
from games.engine.game import MAX_ACTIONS
from games.engine.variant import Variant
from games.models import Deal, DealChoice, Game
from games.services import dealing, playing, pool


class CannotPlayOnError(Exception):
    """A replay has no game left to play at the move asked for."""


@transaction.atomic
def start(
    player: User,
    variant: Variant[Any],
    *,
    seed: str = "",
    deal_choice: str = DealChoice.WINNABLE,
    time_limit: int | None = None,
) -> Game:
    if seed:
        deal = dealing.known_deal(variant, seed)
    elif deal_choice == DealChoice.RANDOM:
        deal = dealing.secret_deal(variant)
    else:
        deal = pool.take_for_practice(variant, difficulty=deal_choice)
    return dealing.start(player, deal, time_limit=time_limit, deal_choice=deal_choice)


@transaction.atomic
def restart(game: Game) -> Game:
    """End a practice game and play its deal again from the start."""
    game = playing.end(game.pk).game
    return dealing.start(
        game.player, game.deal, time_limit=game.time_limit, deal_choice=game.deal_choice
    )


@transaction.atomic
def deal_again(game: Game) -> Game:
    """End a practice game and start another like it on a new deal."""
    playing.end(game.pk)
    return start(
        game.player, game.variant, deal_choice=game.deal_choice, time_limit=game.time_limit
    )


def line_to(replay: engine.Replay, number: int | None) -> list[str]:
    """The actions that give a replay's board and score after ``number`` of its own.

    Undone moves are left out, unless they led to a fee, which undo does not give back.
    """
    if number is None or not 0 <= number <= len(replay.actions):
        raise CannotPlayOnError("This replay has no such move. Pick one from the list.")
    table = engine.Game.deal(replay.variant, replay.seed, replay.deck)
    line: list[engine.Action] = []
    standing: list[int] = []
    last_fee = -1
    for sent, _ in replay.actions[:number]:
        action = table.act(sent)
        if action == UNDO:
            start = standing.pop()
            if start > last_fee:
                del line[start:]
            else:
                line.append(action)
        elif action != END:
            if action.source in replay.variant.fees:
                last_fee = len(line)
            standing.append(len(line))
            line.append(action)
    if table.won or len(line) >= MAX_ACTIONS:
        raise CannotPlayOnError("The game is over at that move. Step back, then play on.")
    return [str(action) for action in line]


@transaction.atomic
def play_on(player: User, replay: engine.Replay, line: Sequence[str]) -> Game:
    """Start an untimed game on a replay's deal, with a line from ``line_to`` already played."""
    game = dealing.start(player, _open_deal(replay), head_start=len(line))
    outcome = playing.act(player, game.pk, seq=0, actions=line)
    if outcome.error:
        raise outcome.error
    return outcome.game


def _open_deal(replay: engine.Replay) -> Deal:
    """The replay's deal, which is never matched to a secret one."""
    variant = replay.variant
    if replay.seed:
        return dealing.known_deal(variant, replay.seed)
    deck = " ".join(replay.deck)
    fields = {"variant_slug": variant.slug, "rules": variant.rules, "seed": "", "deck": deck}
    known = Deal.objects.filter(revealed_at__isnull=False, **fields).first()
    return known or Deal.objects.create(revealed_at=timezone.now(), **fields)
