"""Looking through a verified game for signs of cheating. A sign is evidence, never a verdict."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Abs

from games import kinds, selectors
from games.engine import Action, TimedAction
from games.engine.course import Course
from games.evidence import agreement, timing
from games.evidence.log import Log
from games.evidence.signs import Sign, signs_in
from games.models import Evidence, Game, Move

logger = logging.getLogger(__name__)

NEAREST, BEST = 40, 10
"""How many earlier games are read: a copy ends much as its source did, and the best get copied."""
COMPARED = 3
"""How many of those are played through."""
ACTIONS_READ = 600


def examine(game: Game) -> list[Sign]:
    """The signs in a finished game that has passed verification, at most one of a kind."""
    log = _log_of(game)
    solver_line = [Action.of(text) for text in game.deal.par_line.split()]
    try:
        return signs_in(log, solver_line, _likely_sources(game, log.course))
    except Exception:
        # A contest cannot close until its games are verified, and a fault must not excuse a pace.
        logger.exception("Could not examine game %s for more than its pace", game.pk)
        return _pace(log)


def queue_the_too_fast() -> None:
    """Flag old ranked games whose pace is impossible. They have counted, so none is held."""
    suspects = Game.objects.filter(
        kind__in=kinds.that(lambda policy: policy.ranked),
        time_limit__isnull=False,
        verification=Game.Verification.VERIFIED,
        pace_flagged=False,
        # A token could play a ranked game only on a site that invited programs.
        by_token=False,
        time_ms__lt=F("seq") * timing.CARD_MS,
    )
    for game_id in list(suspects.values_list("pk", flat=True)):
        game = Game.objects.select_related("deal", "player").get(pk=game_id)
        for sign in _pace(_log_of(game)):
            game.evidence.get_or_create(kind=sign.kind, defaults={"detail": sign.detail})
            suspects.filter(pk=game_id).update(pace_flagged=True)


def _pace(log: Log) -> list[Sign]:
    return [Sign(Evidence.Kind.PACE, detail)] if (detail := timing.pace(log)) else []


def _log_of(game: Game) -> Log:
    rows = game.moves.values_list("seq", "by_finish", "batched", named=True)
    return Log(
        Course.of(selectors.replay_of(game)),
        by_finish=frozenset(row.seq for row in rows if row.by_finish),
        batched=frozenset(row.seq for row in rows if row.batched),
    )


def _likely_sources(game: Game, course: Course) -> Iterator[list[Action]]:
    """The moves that stood in the few earlier games that read most like this one."""
    if len(course.moves) < agreement.CHOICES:
        return
    pairs = _pairs([str(move.action) for move in course.moves])
    logs = [(len(pairs & _pairs(log)), log) for log in _earlier_logs(game)]
    for alike, log in sorted(logs, reverse=True)[:COMPARED]:
        if alike < agreement.CHOICES // 2:
            return
        actions = tuple(TimedAction(Action.of(text)) for text in log)
        yield [move.action for move in Course.of(replace(course.replay, actions=actions)).moves]


def _pairs(log: Sequence[str]) -> set[tuple[str, str]]:
    return set(pairwise(text for text in log if "-" in text))


def _earlier_logs(game: Game) -> list[list[str]]:
    earlier = (
        Game.objects.filter(
            deal=game.deal_id,
            finished_at__lt=game.finished_at,
            verification=Game.Verification.VERIFIED,
        )
        .exclude(player=game.player_id)
        .values_list("pk", flat=True)
    )
    nearest = earlier.order_by(
        Abs(F("score") - game.score), Abs(F("seq") - game.seq), "-finished_at"
    )
    best = earlier.order_by("-score", "time_ms")
    moves = Move.objects.filter(game__in={*nearest[:NEAREST], *best[:BEST]}, seq__lte=ACTIONS_READ)
    logs: dict[UUID, list[str]] = defaultdict(list)
    for game_id, action in moves.order_by("game", "seq").values_list("game", "action"):
        logs[game_id].append(action)
    return list(logs.values())
