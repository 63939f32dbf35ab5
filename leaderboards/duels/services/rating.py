"""Moving ratings, one duel at a time and in the order in which duels closed."""

from django.db.models import Prefetch

from leaderboards.boards import services as boards
from leaderboards.duels import selectors, skill
from leaderboards.duels.models import Duel, Rating, RatingChange, Seat
from leaderboards.duels.services.locking import lobby

POINTS = {
    Seat.Outcome.WON.value: skill.WIN,
    Seat.Outcome.TIED.value: skill.TIE,
    Seat.Outcome.LOST.value: skill.LOSS,
}


def rate(duel: Duel, *seats: Seat) -> None:
    """Rate a decided duel, whose lobby the caller holds."""
    if duel.closed_at is None:
        raise ValueError(f"Duel {duel.pk} is still open, so it cannot be rated.")
    ratings = [selectors.rating_of(seat.player, duel.variant_slug) for seat in seats]
    opposing = [rating.skill for rating in reversed(ratings)]
    for seat, rating, other in zip(seats, ratings, opposing, strict=True):
        before = rating.value
        rating.mu, rating.sigma = skill.after(rating.skill, other, POINTS[seat.outcome])
        rating.duels += 1
        rating.save()
        RatingChange.objects.create(
            seat=seat,
            rating=rating,
            at=duel.closed_at,
            before=before,
            after=rating.value,
            provisional=rating.is_provisional,
        )
        _publish(rating)


def rebuild_ratings(slug: str) -> None:
    """Work out a variant's ratings afresh from its finished duels, leaving out any void one."""
    with lobby(slug):
        ratings = Rating.objects.filter(variant_slug=slug)
        RatingChange.objects.filter(rating__in=ratings).delete()
        ratings.update(duels=0, **skill.Skill()._asdict())
        duels = (
            Duel.objects.filter(variant_slug=slug, kind=Duel.Kind.RATED)
            .filter(status=Duel.Status.FINISHED)
            .exclude(seats__game__voided_at__isnull=False)
            .prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))
        )
        for duel in duels.order_by("closed_at", "created_at").iterator(chunk_size=500):
            rate(duel, *duel.seats.all())
        for rating in ratings.filter(duels=0):
            _publish(rating)


def _publish(rating: Rating) -> None:
    if rating.player.is_active:
        boards.set_rating(rating.player, rating.variant_slug, rating.value, rating.is_provisional)
