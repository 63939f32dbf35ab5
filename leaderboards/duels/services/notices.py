"""What the inbox says about duels."""

from accounts import inbox
from accounts.models import Notice, User
from leaderboards.duels.models import Duel, Seat

VERBS = {
    Seat.Outcome.WON.value: "beat",
    Seat.Outcome.TIED.value: "tied with",
    Seat.Outcome.LOST.value: "lost to",
}


def tell_outcome(seat: Seat, against: Seat) -> None:
    text = f"You {VERBS[seat.outcome]} {{player}} at {seat.duel.get_variant_slug_display()}."
    _tell(seat.player, seat.duel, "closed", text, against.player)


def tell_of_expiry(duel: Duel) -> None:
    _tell(duel.host, duel, "closed", f"Nobody took up your {duel}, so it has expired.")


def tell_of_voiding(duel: Duel) -> None:
    text = f"Your {duel} is void, and counts for nobody. The reason: {duel.void_reason}"
    for seat in duel.seats.select_related("player"):
        _tell(seat.player, duel, "voided", text)


def offer_rematch(duel: Duel, opponent: User) -> None:
    text = f"{{player}} offers you a rematch at {duel.get_variant_slug_display()}."
    _tell(opponent, duel, "offered", text, duel.host)


def _tell(user: User, duel: Duel, event: str, text: str, about: User | None = None) -> None:
    key, path = f"duel:{duel.pk}:{event}", duel.get_absolute_url()
    inbox.deliver([Notice(user=user, key=key, text=text, about=about, path=path)])
