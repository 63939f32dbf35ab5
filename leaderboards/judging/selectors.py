"""What staff may see of the games that they judge."""

from django.db.models import Q, QuerySet

from games.models import Evidence
from games.selectors import secret_scores
from leaderboards.judging.models import Case

UNJUDGED = Q(cleared_at=None, struck_at=None)


def cases() -> QuerySet[Case]:
    """Finished games. Staff play too, so a duel's wait until it is over."""
    return Case.objects.filter(~secret_scores(), finished_at__isnull=False).select_related(
        "player", "deal"
    )


def waiting_evidence() -> QuerySet[Evidence]:
    unjudged = cases().filter(UNJUDGED, pk__in=Evidence.objects.values("game"))
    return Evidence.objects.filter(game__in=unjudged).select_related("game__player")
