"""Two games on one deal, side by side."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.models import Game
from games.views.replays.screen import Side, query, screen_context
from games.views.replays.timeline import parting, timeline_of
from games.views.replays.watching import watchable


@require_safe
def compare(request: HttpRequest, game_id: UUID, other_id: UUID) -> HttpResponse:
    games, replays = zip(*(watchable(request, pk) for pk in (game_id, other_id)), strict=True)
    if _cards(games[0]) != _cards(games[1]):
        raise Http404("These games were played on different deals.")
    timelines = [timeline_of(replay) for replay in replays]
    names = [game.player.display_name for game in games]
    if names[0] == names[1]:
        names = [f"{name} ({letter})" for name, letter in zip(names, "AB", strict=True)]
    sides = [
        Side(timeline, reverse("games:replay", args=[game.pk]), name)
        for game, timeline, name in zip(games, timelines, names, strict=True)
    ]
    context = screen_context(request, sides) | {"games": games, "game": games[0]}
    if fork := parting(*timelines):
        numbers = [
            (move or timeline.last).number
            for move, timeline in zip(fork.moves, timelines, strict=True)
        ]
        context["parting"] = {
            "shared": fork.shared,
            "moves": list(zip(names, fork.moves, strict=True)),
            "query": query(numbers, pace="even", undone="hide"),
        }
    return render(request, "games/replays/compare.html", context)


def _cards(game: Game) -> tuple[str, int, str]:
    """What makes two deals the same, whichever rows hold them."""
    return game.deal.variant_slug, game.deal.rules, game.deal.deck
