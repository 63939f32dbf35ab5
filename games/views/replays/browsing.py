"""The list of replays, and each deal's own page."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from games import engine, filters, paging, selectors
from games.engine import shuffle
from games.engine.variant import Variant
from games.models import Deal, Game
from games.views.lookups import variant_or_404
from games.views.replays.screen import number_in
from games.views.replays.watching import watch
from games.views.table import board_context

PAGE_SIZE = 25
PRIVATE_ROWS = 10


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
    by_rules = _deals(slug, seed)
    variant = _rules_asked_for(request, slug, by_rules)
    deals = by_rules.get(variant.rules, [])
    results = filters.results_on(deals)
    page = Paginator(results, PAGE_SIZE).get_page(request.GET.get("page"))
    viewer = current_player(request)
    private = selectors.private_results(viewer, deals)
    own = [*results.filter(player=viewer)[:1], *private[:1]] if viewer else []
    own_best = min(own, key=lambda game: (-game.score, game.time_ms or 0), default=None)
    against = request.GET.get("against", "")
    chosen = _chosen(results, against) or _chosen(private, against)
    context = {
        "seed": seed,
        "versions": sorted({*by_rules, engine.VARIANTS[slug].rules}, reverse=True),
        "proof": {"variant_slug": slug, "public_seed": seed, "commitment": engine.commitment(seed)},
        "solved": _solved(deals),
        "winnable": next((deal for deal in deals if deal.known_winnable), None),
        "page": page,
        "private": list(private[:PRIVATE_ROWS]),
        "chosen": chosen,
        "benchmark": chosen or own_best or results.first(),
    }
    opening = board_context(engine.Game.deal(variant, seed))
    return render(request, "games/replays/deal.html", opening | context)


@require_http_methods(["GET", "HEAD", "POST"])
def par(request: HttpRequest, slug: str, seed: str) -> HttpResponse:
    """The solver's best line, in the viewer."""
    by_rules = _deals(slug, seed)
    solved = _solved(by_rules.get(_rules_asked_for(request, slug, by_rules).rules, []))
    if solved is None or not solved.par_line:
        raise Http404("The solver has no line for this deal.")
    line = (engine.TimedAction(solved.variant.read(word)) for word in solved.par_line.split())
    replay = engine.Replay(solved.variant, seed, solved.cards, tuple(line), score=solved.par)
    return watch(request, replay, "games/replays/par.html", {"deal": solved})


def _deals(slug: str, seed: str) -> dict[int, list[Deal]]:
    """By rules version. One may have several rows, as a typed seed never joins a secret deal."""
    variant_or_404(slug)
    try:
        shuffle.check_seed(seed)
    except engine.InvalidDealError as error:
        raise Http404(str(error)) from error
    by_rules: dict[int, list[Deal]] = {}
    for row in filters.revealed_deals(seed).filter(variant_slug=slug):
        by_rules.setdefault(row.rules, []).append(row)
    return by_rules


def _rules_asked_for(request: HttpRequest, slug: str, played: Collection[int]) -> Variant[Any]:
    """Scores under different rules are ranked apart. By default, the newest that were played."""
    try:
        return engine.get_variant(
            slug, number_in(request.GET, "rules") or max(played, default=None)
        )
    except engine.InvalidDealError as error:
        raise Http404(str(error)) from error


def _chosen(results: QuerySet[Game], game_id: str) -> Game | None:
    try:
        return results.filter(pk=UUID(game_id)).first()
    except ValueError:
        return None


def _solved(deals: list[Deal]) -> Deal | None:
    return next((deal for deal in deals if deal.is_solved), None)
