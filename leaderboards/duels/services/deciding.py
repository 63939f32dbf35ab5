"""Who won a duel, from its two games alone."""

from django.db.models import QuerySet

from games.models import Flaw, Game
from leaderboards.duels.models import Duel, Seat
from leaderboards.ranking import Result

OVERLOOKED = (Flaw.PLAYER_GONE, Flaw.HELD, Flaw.STRUCK)
"""Or each would be a way out of a loss. What a struck game won is taken away afterwards."""


def decide(duels: QuerySet[Duel]) -> list[tuple[Seat, Seat]]:
    """Save finished duels' outcomes. Gives each seat whose outcome changed, and its opponent's."""
    seats = Seat.objects.filter(duel__in=duels.filter(status=Duel.Status.FINISHED))
    seats = seats.select_related("duel", "player", "game__player").defer("game__state")
    in_pairs = seats.order_by("duel", "player").iterator()
    changed = []
    for one, other in zip(in_pairs, in_pairs, strict=True):
        for seat, against in ((one, other), (other, one)):
            outcome = _outcome(seat.game, against.game)
            if outcome != seat.outcome:
                seat.outcome = outcome
                changed.append((seat, against))
    Seat.objects.bulk_update([seat for seat, _ in changed], ["outcome"], batch_size=200)
    return changed


def _outcome(own: Game, other: Game) -> str:
    """Empty if the duel has no result, because a struck game did not lose it."""
    for game, against in ((own, other), (other, own)):
        if game.struck and _on_the_table(game, against) != Seat.Outcome.LOST:
            return ""
    return _on_the_table(own, other)


def _on_the_table(own: Game, other: Game) -> Seat.Outcome:
    mine, theirs = _result(own), _result(other)
    if mine is None:
        neither_played = theirs is None and own.no_moves and other.no_moves
        return Seat.Outcome.TIED if neither_played else Seat.Outcome.LOST
    if mine == theirs:
        return Seat.Outcome.TIED
    return Seat.Outcome.WON if theirs is None or mine.key < theirs.key else Seat.Outcome.LOST


def _result(game: Game) -> Result | None:
    return Result(game.score, game.time_ms) if game.stands_despite(OVERLOOKED) else None
