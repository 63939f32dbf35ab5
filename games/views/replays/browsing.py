"""The list of replays, and each deal's own page."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from games import engine, filters, paging
from games.engine import shuffle
from games.models import Deal, Game
from games.views.lookups import variant_or_404
from games.views.replays.watching import watch
from games.views.table import board_context

PAGE_SIZE = 25


@require_safe
def replays(request: HttpRequest) -> HttpResponse:
    wanted = filters.ReplayFilter(request.GET)
    context: dict[str, Any] = {"form": wanted.form}
    if wanted.is_valid():
        try:
            context["page"] = wanted.page(request.GET.get("cursor", ""), PAGE_SIZE)
        except paging.BadCursorError as error:
            wanted.form.add_error(None, str(error))
    status = 400 if wanted.form.errors else 200
    return render(request, "games/replays/list.html", context, status=status)


@require_safe
def deal(request: HttpRequest, slug: str, seed: str) -> HttpResponse:
    """Any seed has a page, so that a secret deal's looks like one that nobody has played."""
    deals = _deals(slug, seed)
    results = filters.results_on(deals)
    variant = variant_or_404(slug)
    page = Paginator(results, PAGE_SIZE).get_page(request.GET.get("page"))
    viewer = current_player(request)
    own_best = results.filter(player=viewer).first() if viewer else None
    chosen = _chosen(results, request.GET.get("against", ""))
    context = {
        "seed": seed,
        "commitment": engine.commitment(seed),
        "solved": _solved(deals),
        "page": page,
        "chosen": chosen,
        "benchmark": chosen or own_best or results.first(),
    }
    opening = board_context(engine.Game.deal(variant, seed))
    return render(request, "games/replays/deal.html", opening | context)


@require_http_methods(["GET", "HEAD", "POST"])
def par(request: HttpRequest, slug: str, seed: str) -> HttpResponse:
    """The solver's best line, in the viewer."""
    solved = _solved(_deals(slug, seed))
    if solved is None or not solved.par_line:
        raise Http404("The solver has no line for this deal.")
    line = (engine.TimedAction(solved.variant.read(word)) for word in solved.par_line.split())
    replay = engine.Replay(solved.variant, seed, solved.cards, tuple(line), score=solved.par)
    return watch(request, replay, "games/replays/par.html", {"deal": solved})


def _deals(slug: str, seed: str) -> list[Deal]:
    """A seed may have several rows, since one that a player types never joins a secret one."""
    variant = variant_or_404(slug)
    try:
        shuffle.check_seed(seed)
    except engine.InvalidDealError as error:
        raise Http404(str(error)) from error
    return list(filters.revealed_deals(seed).filter(variant_slug=slug, rules=variant.rules))


def _chosen(results: QuerySet[Game], game_id: str) -> Game | None:
    try:
        return results.filter(pk=UUID(game_id)).first()
    except ValueError:
        return None


def _solved(deals: list[Deal]) -> Deal | None:
    return next((deal for deal in deals if deal.known_winnable), None)
