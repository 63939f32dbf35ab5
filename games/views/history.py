from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games import selectors

PAGE_SIZE = 25


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    games = selectors.own_games(current_player(request)).defer("state")
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "games/history.html", {"page": page})
