"""What the inbox says about duels."""

from collections.abc import Iterable
from uuid import uuid4

from accounts import inbox
from accounts.models import Notice, User
from leaderboards.duels.models import Duel, Seat

VERBS = {
    Seat.Outcome.WON.value: "beat",
    Seat.Outcome.TIED.value: "tied with",
    Seat.Outcome.LOST.value: "lost to",
}


def tell_outcomes(duel: Duel) -> None:
    one, other = duel.seats.select_related("player")
    for seat, against in ((one, other), (other, one)):
        _tell(seat.player, duel, "closed", _outcome(seat), against.player)


def tell_of_revision(changed: Iterable[tuple[Seat, Seat]]) -> None:
    for seat, against in changed:
        text = _outcome(seat)
        if seat.outcome:
            text = f"Staff reversed a ruling, so a duel’s result stands again. {text}"
        elif seat.duel.is_rated:
            text += " Your rating is now what it would have been without that duel."
        # A ruling can be reversed and made again, so each has a key of its own.
        _tell(seat.player, seat.duel, uuid4().hex, text, against.player)


def tell_of_expiry(duel: Duel) -> None:
    if duel.is_deserted:
        # Whichever of the two has left gets no notices.
        for player in filter(None, (duel.host, duel.invited)):
            _tell(player, duel, "closed", f"Your opponent has left, so the {duel} is off.")
    else:
        _tell(duel.host, duel, "closed", f"Nobody took up your {duel}, so it has expired.")


def tell_of_withdrawal(duel: Duel) -> None:
    if duel.invited:
        _tell(duel.invited, duel, "closed", f"{{player}} has withdrawn the {duel}.", duel.host)


def tell_of_voiding(duel: Duel) -> None:
    text = f"Your {duel} is void, and counts for nobody. The reason: {duel.void_reason}"
    for seat in duel.seats.select_related("player"):
        _tell(seat.player, duel, "voided", text)


def offer_rematch(duel: Duel, opponent: User) -> None:
    text = f"{{player}} offers you a rematch at {duel.get_variant_slug_display()}."
    _tell(opponent, duel, "offered", text, duel.host)


def _outcome(seat: Seat) -> str:
    name = seat.duel.get_variant_slug_display()
    if not seat.outcome:
        return f"Your {name} duel with {{player}} has no result, because staff struck off a game."
    return f"You {VERBS[seat.outcome]} {{player}} at {name}."


def _tell(user: User, duel: Duel, event: str, text: str, about: User | None = None) -> None:
    key, path = f"duel:{duel.pk}:{event}", duel.get_absolute_url()
    inbox.deliver([Notice(user=user, key=key, text=text, about=about, path=path)])
