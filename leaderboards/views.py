"""Pages that all kinds of contest share."""

from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.views.lookups import visible_game_or_404


@require_safe
@never_cache
def contest(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """A ranked game's place in its contest: a fragment for htmx, or else the contest's page."""
    game = visible_game_or_404(request, game_id)
    if game.policy.panel is None:
        raise Http404
    return game.policy.panel(request, game)


@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboards/fairness.html", {"ranked_api": settings.RANKED_API})
