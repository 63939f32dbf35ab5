"""Moving ratings, in the order in which duels closed. The caller holds the variant's lobby."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, QuerySet

from leaderboards.boards import services as boards
from leaderboards.duels import skill
from leaderboards.duels.models import Duel, Rating, RatingChange, Seat
from leaderboards.tallies import batches

POINTS = {
    Seat.Outcome.WON.value: skill.WIN,
    Seat.Outcome.TIED.value: skill.TIE,
    Seat.Outcome.LOST.value: skill.LOSS,
}


def rate(duel: Duel) -> None:
    """Rate the duel that has just closed."""
    slug = duel.variant_slug
    boards.refresh_ratings(slug, _rate_all(slug, Duel.objects.filter(pk=duel.pk)))


def rate_again(slug: str, since: datetime) -> None:
    """Go back to just before a duel whose outcome has changed, and work forward from there."""
    duels = Duel.objects.filter(variant_slug=slug, closed_at__gte=since)
    changes = RatingChange.objects.filter(seat__duel__in=duels)
    rewound: dict[int, Rating] = {}
    for change in changes.select_related("rating").order_by("-pk").iterator():
        rating = rewound.setdefault(change.rating.player_id, change.rating)
        rating.mu, rating.sigma = change.mu_before, change.sigma_before
        rating.duels -= 1
    _save(rewound.values())
    changes.delete()
    _replay(slug, duels, rewound)


def rate_afresh(slug: str) -> None:
    ratings = Rating.objects.filter(variant_slug=slug)
    RatingChange.objects.filter(rating__in=ratings).delete()
    ratings.update(duels=0, **skill.Skill()._asdict())
    players = list(ratings.values_list("player", flat=True))
    _replay(slug, Duel.objects.filter(variant_slug=slug), players)


def _replay(slug: str, duels: QuerySet[Duel], rewound: Iterable[int]) -> None:
    moved = _rate_all(slug, duels).union(rewound)
    Rating.objects.filter(variant_slug=slug, duels=0).delete()
    boards.refresh_ratings(slug, moved)


def _rate_all(slug: str, duels: QuerySet[Duel]) -> set[int]:
    """Rate those that have an outcome, in a few queries for each 250. Says whose ratings moved."""
    seats = Seat.objects.filter(duel__in=duels.filter(kind=Duel.Kind.RATED)).exclude(outcome="")
    in_order = seats.annotate(at=F("duel__closed_at")).order_by("at", "duel__created_at", "duel")
    moved: set[int] = set()
    for batch in batches(in_order):
        players = {seat.player_id for seat in batch}
        new = [Rating(player_id=player, variant_slug=slug) for player in players - moved]
        Rating.objects.bulk_create(new, ignore_conflicts=True)
        stored = Rating.objects.filter(variant_slug=slug, player__in=players)
        ratings = {rating.player_id: rating for rating in stored}
        changes: list[RatingChange] = []
        for pair in zip(batch[::2], batch[1::2], strict=True):
            opposing = [ratings[seat.player_id].skill for seat in reversed(pair)]
            for seat, other in zip(pair, opposing, strict=True):
                changes.append(_move(ratings[seat.player_id], seat, other, seat.at))
        _save(ratings.values())
        RatingChange.objects.bulk_create(changes)
        moved |= players
    return moved


def _move(rating: Rating, seat: Seat, other: skill.Skill, at: datetime) -> RatingChange:
    before, skill_before = rating.value, rating.skill
    rating.mu, rating.sigma = skill.after(rating.skill, other, POINTS[seat.outcome])
    rating.duels += 1
    return RatingChange(
        seat=seat,
        rating=rating,
        at=at,
        before=before,
        after=rating.value,
        provisional=rating.is_provisional,
        mu_before=skill_before.mu,
        sigma_before=skill_before.sigma,
    )


def _save(ratings: Iterable[Rating]) -> None:
    Rating.objects.bulk_create(
        ratings,
        batch_size=500,
        update_conflicts=True,
        unique_fields=("id",),
        update_fields=("mu", "sigma", "duels"),
    )
