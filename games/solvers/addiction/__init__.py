"""Addiction's solver: beams of growing width, chained through the reshuffles."""

from contextlib import suppress
from math import inf

from games.engine import Action
from games.engine.actions import RESHUFFLE
from games.engine.variants.addiction import Position
from games.solvers.addiction.beam import Beam, OutOfBudgetError
from games.solvers.addiction.board import Board, cards_in, pack, reshuffle
from games.solvers.addiction.detours import without_detours
from games.solvers.budget import Budget
from games.solvers.solver import Difficulty, Finding, Verdict

__all__ = ["difficulty", "improve", "search"]

FIRST_WIDTH = 16
GROWTH = 3
BYTES_PER_BOARD = 320


def search(position: Position, budget: Budget, *, reshuffles: bool = True) -> Finding:
    allowed = position.reshuffles_left if reshuffles else 0
    width = FIRST_WIDTH
    with suppress(OutOfBudgetError):
        while (finding := attempt(position, allowed, width, budget)).verdict == Verdict.UNKNOWN:
            width *= GROWTH
        return finding
    return Finding(Verdict.UNKNOWN)


def improve(
    position: Position, line: tuple[Action, ...], budget: Budget, *, reshuffles: bool = True
) -> tuple[Action, ...]:
    """Wins differ in score only by the reshuffles that they use, so look for one with fewer."""
    width = FIRST_WIDTH
    with suppress(OutOfBudgetError):
        while used := line.count(RESHUFFLE):
            finding = attempt(position, used - 1 if reshuffles else 0, width, budget)
            if finding.verdict == Verdict.UNWINNABLE:
                break
            line = finding.line or line
            width *= GROWTH
    return line


def difficulty(position: Position) -> Difficulty:
    for width, grade in ((2, Difficulty.EASY), (6, Difficulty.MEDIUM)):
        if attempt(position, position.reshuffles_left, width, Budget(inf)).line:
            return grade
    return Difficulty.HARD


def attempt(position: Position, reshuffles: int, width: int, budget: Budget) -> Finding:
    """One beam from the position, and one more after each reshuffle that may be used."""
    room = budget.room_for(BYTES_PER_BOARD)
    starts = [pack(position.cells)]
    beams: list[Beam] = []
    origins: list[dict[Board, Board]] = []
    exhaustive = True
    for used in range(reshuffles + 1):
        beam = Beam(width, budget, room)
        beams.append(beam)
        if won := beam.run(starts):
            return Finding(Verdict.WINNABLE, _line_to(won, beams, origins))
        exhaustive &= not beam.overflowed
        if used < reshuffles:
            longest = sorted(beam.reached, key=cards_in, reverse=True)
            exhaustive &= len(longest) <= width
            origin = {}
            for runs in longest[:width]:
                if budget.spent():
                    raise OutOfBudgetError
                board = beam.reached[runs]
                origin[reshuffle(board, position.seed, position.reshuffles_left - used)] = board
            origins.append(origin)
            starts = list(origin)
            room -= len(beam.parents)
    return Finding(Verdict.UNWINNABLE if exhaustive else Verdict.UNKNOWN)


def _line_to(
    board: Board, beams: list[Beam], origins: list[dict[Board, Board]]
) -> tuple[Action, ...]:
    start, slides = beams[-1].path_to(board)
    line = tuple(slide.action for slide in without_detours(start, slides))
    if not origins:
        return line
    return (*_line_to(origins[-1][start], beams[:-1], origins[:-1]), RESHUFFLE, *line)
