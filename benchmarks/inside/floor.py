"""The least that any move could cost: log in, lock one row, insert one, answer."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path

from config import urls
from games.models import Game, Move


@login_required
@transaction.atomic
def floor(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = Game.objects.select_for_update().only("pk").get(pk=game_id, player=request.user.pk)
    Move.objects.create(game=game, seq=request.POST["seq"], sent="draw", action="draw", ms=0)
    return HttpResponse("ok")


handler429 = urls.handler429
urlpatterns = [path("floor/<uuid:game_id>/", floor), *urls.urlpatterns]
