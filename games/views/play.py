"""The table. One template serves the page and the fragment that htmx swaps in."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import current_player
from accounts.models import User
from games import engine
from games.forms import ActForm, HintForm
from games.models import Game
from games.services import playing, positions
from games.services.gestures import EmptyStockError, Gestures, UnconfirmedError
from games.views import results, tally
from games.views.lookups import visible_game_or_404
from games.views.table import Table, board_context

RESYNCED = "This game has moved on, perhaps in another tab. Here is how it stands."
MOVES_SPOKEN = 3


@require_safe
@never_cache
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = visible_game_or_404(request, game_id)
    if game.is_finished:
        return results.page(request, game)
    form = HintForm(request.GET)
    hint = form.cleaned_data["hint"] if form.is_valid() else None
    context = _context(game, positions.load(game), game.player, hint)
    return render(request, "games/play.html", context)


@require_POST
@limits.limited(limits.ACTIONS)
def act(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player = current_player(request)
    if player is None:
        raise Http404
    form = ActForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    seq, actions, hint = (form.cleaned_data[name] for name in ("seq", "action", "hint"))
    gestures = Gestures(
        hold_back=player.columns_first, one_line=not getattr(request, "htmx", False)
    )
    try:
        outcome = playing.act(player, game_id, seq=seq, actions=actions, notation=gestures)
    except Game.DoesNotExist:
        raise Http404 from None

    verdict, notice = _verdict(outcome.error)
    if getattr(request, "htmx", False):
        context = _context(outcome.game, outcome.table, player, hint)
        context |= {"verdict": verdict, "notice": notice, "spoken": _spoken(outcome)}
        context |= tally.context(outcome.game, actions)
        return render(request, "games/play.html#view", context)
    if notice:
        messages.warning(request, notice)
    address = outcome.game.get_absolute_url()
    return redirect(address if hint is None else f"{address}?hint={hint}")


def _verdict(error: Exception | None) -> tuple[str, str]:
    """How the request went: a word for the script, and a sentence for the player."""
    if error is None or isinstance(error, playing.GameOverError):
        return "played", ""
    if isinstance(error, playing.ConflictError):
        return "resynced", RESYNCED
    if isinstance(error, EmptyStockError):
        return "refused", ""
    return "unconfirmed" if isinstance(error, UnconfirmedError) else "refused", str(error)


def _spoken(outcome: playing.Outcome) -> str:
    """The latest moves, for a screen reader."""
    describe, step = outcome.table.variant.describe, outcome.table.step
    moves = [engine.Action.of(move.action) for move in outcome.played[-MOVES_SPOKEN:]]
    said = [describe(move) for move in moves[:-1]]
    said += [describe(last, step.card if last == step.move else None) for last in moves[-1:]]
    return " ".join(f"{words.capitalize()}." for words in said)


def _context(game: Game, play: engine.Game, player: User, hint: int | None) -> dict[str, Any]:
    return board_context(play) | {"game": game, "table": Table(game, play, player, hint)}
