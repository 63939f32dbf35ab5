"""Turning parts of an address into objects, or a 404."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.guests import current_player
from games import engine, selectors
from games.engine.variant import Variant
from games.models import Game
from games.services import finishing


def variant_or_404(slug: str) -> Variant[Any]:
    if slug not in engine.VARIANTS:
        raise Http404("No such variant.")
    return engine.VARIANTS[slug]


def visible_game_or_404(request: HttpRequest, game_id: UUID) -> Game:
    games = selectors.visible_games(current_player(request))
    return finishing.up_to_date(get_object_or_404(games, pk=game_id))
