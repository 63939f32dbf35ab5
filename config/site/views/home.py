from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.engine import VARIANTS
from games.selectors import unfinished_games
from leaderboards.competitions.selectors import visible_competitions
from leaderboards.daily.selectors import streak

# More would push the variants off a phone's screen; History lists the rest.
GAMES_TO_RESUME = 3


@require_safe
@never_cache  # Going back from a game must show it among those to resume.
def home(request: HttpRequest) -> HttpResponse:
    """Pick a variant, or go back to an unfinished game."""
    player = current_player(request)
    unfinished = unfinished_games(player)[:GAMES_TO_RESUME] if player else ()
    now = timezone.now()
    running = visible_competitions(player).filter(
        opens_at__lte=now, closes_at__gt=now, cancelled_at=None
    )
    context = {
        "variants": VARIANTS.values(),
        "unfinished": unfinished,
        "streak": streak(player),
        "open_competitions": running.order_by("closes_at")[:2],
    }
    return render(request, "site/home.html", context)
