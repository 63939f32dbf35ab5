"""Deciding a duel, letting it expire or voiding it. Only then is anything about it public."""

from django.utils import timezone

from games.models import Game
from games.services import dealing
from leaderboards import sweeping, voiding
from leaderboards.boards import services as boards
from leaderboards.duels import selectors
from leaderboards.duels.models import Duel, Seat
from leaderboards.duels.services import notices, rating
from leaderboards.duels.services.locking import lobby
from leaderboards.ranking import Result


def sweep() -> None:
    sweeping.each(selectors.due().order_by("created_at"), close)


def settle(game: Game) -> None:
    for duel in selectors.due().filter(deal=game.deal_id):
        close(duel)


def close(candidate: Duel) -> None:
    """Close a duel if it is still due once the lock is held. A second run changes nothing."""
    with lobby(candidate.variant_slug):
        duel = selectors.due().filter(pk=candidate.pk).first()
        if duel is None:
            return
        duel.status = Duel.Status.FINISHED if duel.matched_at else Duel.Status.EXPIRED
        duel.closed_at = timezone.now()
        duel.save(update_fields=("status", "closed_at"))
        dealing.reveal(duel.deal)
        seats = list(duel.seats.select_related("player", "game__deal").order_by("player"))
        if duel.matched_at:
            _decide(duel, *seats)
        else:
            notices.tell_of_expiry(duel)
        for seat in seats:
            if _result(seat.game):
                boards.count(seat.game)


def void(duel: Duel, reason: str) -> None:
    """Nobody wins or loses it, open or closed, and nobody can still join it."""
    with lobby(duel.variant_slug):
        duel.refresh_from_db()
        was_rated = duel.is_rated and duel.status == Duel.Status.FINISHED
        voiding.mark(duel, reason)
        duel.status, duel.closed_at = Duel.Status.VOID, duel.closed_at or duel.voided_at
        duel.save(update_fields=("status", "closed_at"))
        duel.seats.update(outcome="")
        games = Game.objects.filter(duel_seat__duel=duel)
        voiding.stop(games)
        dealing.reveal(duel.deal)
        boards.discount(games)
        if was_rated:
            rating.unrate(duel)
        notices.tell_of_voiding(duel)


def _decide(duel: Duel, one: Seat, other: Seat) -> None:
    for seat, against in ((one, other), (other, one)):
        seat.outcome = _outcome(_result(seat.game), _result(against.game))
        seat.save(update_fields=("outcome",))
        notices.tell_outcome(seat, against)
    if duel.is_rated:
        rating.rate(duel, one, other)


def _result(game: Game) -> Result | None:
    counts = game.verification == Game.Verification.VERIFIED
    return Result(game.score, game.time_ms) if counts else None


def _outcome(own: Result | None, other: Result | None) -> Seat.Outcome:
    if own is None:
        return Seat.Outcome.LOST
    if own == other:
        return Seat.Outcome.TIED
    return Seat.Outcome.WON if other is None or own.key < other.key else Seat.Outcome.LOST
