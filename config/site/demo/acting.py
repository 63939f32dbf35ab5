"""Playing a started game as a person might have, some time ago."""

from datetime import datetime, timedelta
from itertools import accumulate
from random import SystemRandom

from games import engine
from games.engine.actions import END, UNDO
from games.models import Deal, Game, Move
from games.services import playing, verifying

chance = SystemRandom()

SECOND_THOUGHTS = 0.03
"""The share of moves that are taken back and then played after all."""
SECONDS_A_MOVE = (1.2, 2.4)
HINTS_FOLLOWED = 40


def play(game: Game, share: float, started_at: datetime) -> None:
    """Play that share of a winning line, and have the game verified like any other."""
    line = _line(game.deal)
    actions: list[str] = []
    for move in line[: round(len(line) * share)]:
        if actions and "-" in actions[-1] and chance.random() < SECOND_THOUGHTS:
            actions += [str(UNDO), actions[-1]]
        actions.append(move)
    outcome = playing.act(game.player, game.pk, seq=0, actions=actions)
    if outcome.error:
        raise outcome.error
    _backdate(playing.end(game.pk).game, started_at)
    verifying.verify(game.pk)


def play_at_once(game: Game) -> None:
    playing.act(game.player, game.pk, seq=0, actions=_line(game.deal))
    verifying.verify(playing.end(game.pk).game.pk)


def _line(deal: Deal) -> list[str]:
    if deal.par_line:
        return deal.par_line.split()
    # A day that opened while the pool was empty has a deal with no par.
    table = engine.Game.deal(deal.variant, deal.seed, deal.cards)
    line: list[str] = []
    while len(line) < HINTS_FOLLOWED and (hints := table.hints()):
        line.append(str(table.act(hints[0])))
    return line


def _backdate(game: Game, started_at: datetime) -> None:
    """Spread the moves, which all arrived at once, over the clock."""
    clock = timedelta(seconds=game.time_limit or game.variant.clock)
    moves = list(game.moves.order_by("seq"))
    seconds = min(
        len(moves) * chance.uniform(*SECONDS_A_MOVE),
        clock.total_seconds() * chance.uniform(0.7, 0.95),
    )
    moments = list(accumulate(chance.lognormvariate(0, 0.7) for _ in moves))
    for move, moment in zip(moves, moments, strict=True):
        move.ms, move.batched = round(1000 * seconds * moment / moments[-1]), False
    Move.objects.bulk_create(
        moves, update_conflicts=True, unique_fields=("id",), update_fields=("ms", "batched")
    )
    Game.objects.filter(pk=game.pk).update(
        started_at=started_at,
        deadline=started_at + clock,
        finished_at=started_at + timedelta(milliseconds=moves[-1].ms),
        time_ms=max((move.ms for move in moves if move.action != str(END)), default=0),
    )
