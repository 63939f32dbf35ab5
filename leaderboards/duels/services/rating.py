"""Moving ratings, one duel at a time and in the order in which duels closed."""

from django.db.models import F, Prefetch, QuerySet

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
        before, skill_before = rating.value, rating.skill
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
            mu_before=skill_before.mu,
            sigma_before=skill_before.sigma,
        )
        _publish(rating)


def rebuild_ratings(slug: str) -> None:
    """Work out a variant's ratings afresh from its finished duels."""
    with lobby(slug):
        ratings = Rating.objects.filter(variant_slug=slug)
        RatingChange.objects.filter(rating__in=ratings).delete()
        ratings.update(duels=0, **skill.Skill()._asdict())
        _rate_all(Duel.objects.filter(variant_slug=slug))
        _drop_unearned(ratings)


def unrate(duel: Duel) -> None:
    """Make ratings what they would be had a void duel never been. The caller holds its lobby."""
    since = Duel.objects.filter(variant_slug=duel.variant_slug, closed_at__gte=duel.closed_at)
    changes = RatingChange.objects.filter(seat__duel__in=since)
    for change in changes.order_by("-pk"):
        Rating.objects.filter(pk=change.rating_id).update(
            mu=change.mu_before, sigma=change.sigma_before, duels=F("duels") - 1
        )
    changes.delete()
    _rate_all(since)
    players = duel.seats.values("player")
    ratings = Rating.objects.filter(variant_slug=duel.variant_slug, player__in=players)
    _drop_unearned(ratings)
    for rating in ratings:
        _publish(rating)


def _rate_all(duels: QuerySet[Duel]) -> None:
    rated = duels.filter(kind=Duel.Kind.RATED, status=Duel.Status.FINISHED)
    seated = rated.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))
    for duel in seated.order_by("closed_at", "created_at").iterator(chunk_size=500):
        rate(duel, *duel.seats.all())


def _drop_unearned(ratings: QuerySet[Rating]) -> None:
    for rating in ratings.filter(duels=0):
        boards.drop_rating(rating.player, rating.variant_slug)
        rating.delete()


def _publish(rating: Rating) -> None:
    boards.set_rating(rating.player, rating.variant_slug, rating.value, rating.is_provisional)
