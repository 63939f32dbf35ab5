"""The viewer: one address serves its page, its boards and "Play on from here"."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import limits
from accounts.guests import ensure_player
from games import engine, selectors
from games.engine.cards import Pile
from games.engine.course import Course
from games.engine.variant import Variant
from games.models import Game
from games.refusal import Refusal
from games.services import playing_on
from games.views.lookups import visible_game_or_404
from games.views.replays import boards
from games.views.replays.screen import Side, number_in, screen_context

MOVES_A_BLOCK = 100
"""The move list comes in blocks, so that a browser lays out only those in view."""


@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game, record = watchable(request, game_id)
    context = {"game": game, "is_private": selectors.any_private([game])}
    return watch(request, record, "games/replays/game.html", context)


def watchable(request: HttpRequest, game_id: UUID) -> tuple[Game, engine.Replay]:
    """A game that this visitor may watch, with its replay."""
    game = visible_game_or_404(request, game_id)
    if game.deal.is_secret:
        raise PermissionDenied("This deal is still secret, so its replay is too.")
    if not game.is_finished:
        raise PermissionDenied("This game is still being played. Finish it to see its replay.")
    try:
        record = selectors.replay_of(game)
        course_of(record)
    except engine.EngineError as error:
        raise Http404("This game's moves cannot be replayed.") from error
    return game, record


def watch(
    request: HttpRequest, replay: engine.Replay, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    """Serve any valid replay. ``template`` extends games/replays/viewer.html."""
    if request.method == "POST":
        return _play_on(request, replay)
    course = course_of(replay)
    if (index := number_in(request.GET, "boards")) is not None:
        return JsonResponse(boards.window(course, index))
    # Other parameters may say which replay this is, so the boards are asked for with them.
    screen = screen_context(request, [Side(course, request.get_full_path())])
    moments = course.moments
    screen["blocks"] = [
        moments[start : start + MOVES_A_BLOCK] for start in range(0, len(moments), MOVES_A_BLOCK)
    ]
    screen["shown"] = shown = screen["sides"][0]["moment"]
    screen["shown_is_won"] = course.picture(shown).won
    return render(request, template, {**screen, **context})


def course_of(replay: engine.Replay) -> Course:
    return _course(replay.variant, replay.seed, replay.deck, replay.actions)


# A viewer asks for its boards straight after its page, so the last few are worth keeping.
@lru_cache(maxsize=4)
def _course(
    variant: Variant[Any], seed: str, deck: Pile, actions: tuple[engine.TimedAction, ...]
) -> Course:
    return Course.of(engine.Replay(variant, seed, deck, actions))


@limits.limited(limits.NEW_GAMES)
def _play_on(request: HttpRequest, replay: engine.Replay) -> HttpResponse:
    number = number_in(request.POST, "move")
    try:
        line = playing_on.line_to(replay, number)
    except Refusal as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path())
    return redirect(playing_on.play_on(ensure_player(request), replay, line))
