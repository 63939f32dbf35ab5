"""A finished game: its score by kind of points, its verification and its replay file."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games import selectors
from games.models import Game
from games.services import positions
from games.views.lookups import visible_game_or_404
from games.views.table import board_context


def page(request: HttpRequest, game: Game) -> HttpResponse:
    play = positions.load(game)
    context = {"game": game, "points": play.points, "mine": game.player == current_player(request)}
    return render(request, "games/result.html", board_context(play) | context)


@require_safe
@never_cache
def verification(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = visible_game_or_404(request, game_id)
    return render(request, "games/result.html#verification", {"game": game})


@require_safe
def download(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = visible_game_or_404(request, game_id)
    text = selectors.replay_file(game)
    if text is None:
        raise PermissionDenied("This deal is still secret, so its replay is too.")
    disposition = content_disposition_header(True, f"{game.variant_slug}-{game.pk}.txt")
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )
