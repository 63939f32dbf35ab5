"""Putting results on the boards and taking them off. Every service is safe to run twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games import engine
from games.models import Game
from leaderboards.boards import days, keys
from leaderboards.boards.models import Board, BoardEntry, Counted, Tally
from leaderboards.ranking import Result
from leaderboards.sweeping import each
from leaderboards.tallies import BATCH, batches, sort_key


def count(game: Game) -> None:
    """Put a verified ranked game on the best-score boards, once its score may be public."""
    count_all([game])


@transaction.atomic
def count_all(games: Iterable[Game]) -> None:
    """``count`` for many games, in a few queries for each 500."""
    for slug, ids in _locked_batches(games):
        eligible = _eligible(slug).filter(pk__in=ids)
        marks = [Counted(game_id=pk) for pk in eligible.values_list("pk", flat=True)]
        Counted.objects.bulk_create(marks, ignore_conflicts=True)
        _offer(slug, eligible)


@transaction.atomic
def discount(games: Iterable[Game]) -> None:
    """Take games off the boards. Each player's next best takes the place."""
    for slug, ids in _locked_batches(games):
        Counted.objects.filter(game__in=ids).delete()
        players = _remove(BoardEntry.objects.filter(game__in=ids))
        _offer(slug, _counted(slug).filter(player__in=players))


@transaction.atomic
def set_rating(player: User, variant_slug: str, rating: int, provisional: bool) -> None:
    _lock(variant_slug)
    board = keys.rating(variant_slug)
    key = sort_key(Result(rating, 0))
    entry = BoardEntry(board=board, player=player, sort_key=key, provisional=provisional)
    _replace(board, list(board.entries.filter(player=player)), [entry])


@transaction.atomic
def drop_rating(player: User, variant_slug: str) -> None:
    _lock(variant_slug)
    _remove(keys.rating(variant_slug).entries.filter(player=player))


@transaction.atomic
def forget(player: User) -> None:
    """Take a player off every board, ratings included."""
    for slug in sorted(engine.VARIANTS):
        _lock(slug)
    Counted.objects.filter(game__player=player).delete()
    _remove(BoardEntry.objects.filter(player=player))


def rebuild() -> None:
    """Derive the score boards afresh from the counted games, and recount the ratings."""
    for slug in engine.VARIANTS:
        with transaction.atomic():
            _lock(slug)
            ratings = keys.rating(slug)
            scores = Board.objects.filter(variant_slug=slug).exclude(pk=ratings.pk)
            BoardEntry.objects.filter(board__in=scores).delete()
            Tally.objects.filter(board__in=scores).delete()
            _offer(slug, _counted(slug))
            ratings.ladder.recount()


def sweep() -> None:
    """Drop the boards of days and weeks that are over."""
    each(Board.objects.filter(last_day__lt=days.today()), _drop)


@transaction.atomic
def _drop(board: Board) -> None:
    _lock(board.variant_slug)
    board.delete()


def _lock(slug: str) -> None:
    """One lock for all of a variant's boards, so that writers cannot deadlock between them."""
    Board.objects.select_for_update(no_key=True).get_or_create(
        key=keys.all_time(slug).key, defaults={"variant_slug": slug}
    )


def _locked_batches(games: Iterable[Game]) -> Iterator[tuple[str, list[UUID]]]:
    ids = defaultdict(list)
    for game in games:
        ids[game.variant_slug].append(game.pk)
    for slug in sorted(ids):
        _lock(slug)
        for batch in batches(ids[slug]):
            yield slug, batch


def _eligible(slug: str) -> QuerySet[Game]:
    return Game.objects.exclude(kind=Game.Kind.PRACTICE).filter(
        variant_slug=slug,
        time_limit=engine.VARIANTS[slug].clock,
        verification=Game.Verification.VERIFIED,
        voided_at=None,
    )


def _counted(slug: str) -> QuerySet[Game]:
    return _eligible(slug).filter(counted__isnull=False)


def _boards_of(slug: str, game: Game, today: date) -> list[Board]:
    day = days.day_of(game.started_at)
    boards = [keys.all_time(slug), keys.of_week(slug, day), keys.of_day(slug, day)]
    if game.kind == Game.Kind.DAILY:
        boards.append(keys.of_deal(slug, game.deal_id))
    return [board for board in boards if board.last_day is None or board.last_day >= today]


def _offer(slug: str, games: QuerySet[Game]) -> None:
    """Enter each game on its boards, wherever it is its player's best."""
    today = days.today()
    best: defaultdict[Board, dict[int, tuple[int, UUID]]] = defaultdict(dict)
    for game in games.only("player", "deal", "kind", "started_at", "score", "time_ms").iterator():
        offer = sort_key(Result(game.score, game.time_ms)), game.pk
        for board in _boards_of(slug, game, today):
            best[board][game.player_id] = min(offer, best[board].get(game.player_id, offer))
    for board, offers in best.items():
        for players in batches(offers):
            held = {entry.player_id: entry for entry in board.entries.filter(player__in=players)}
            better = [p for p in players if p not in held or offers[p][0] < held[p].sort_key]
            new = [
                BoardEntry(board=board, player_id=p, sort_key=offers[p][0], game_id=offers[p][1])
                for p in better
            ]
            _replace(board, [held[p] for p in better if p in held], new)


def _remove(unwanted: QuerySet[BoardEntry]) -> set[int]:
    """Remove entries, and say whose they were."""
    by_board = defaultdict(list)
    for entry in unwanted.select_related("board"):
        by_board[entry.board].append(entry)
    for board, old in by_board.items():
        _replace(board, old, [])
    return {entry.player_id for old in by_board.values() for entry in old}


def _replace(board: Board, old: Sequence[BoardEntry], new: Sequence[BoardEntry]) -> None:
    for batch in batches(old):
        BoardEntry.objects.filter(pk__in=[entry.pk for entry in batch]).delete()
    if new:
        Board.objects.bulk_create([board], ignore_conflicts=True)
        BoardEntry.objects.bulk_create(new, batch_size=BATCH)
    board.ladder.retally(gone=[e.sort_key for e in old], come=[e.sort_key for e in new])
