"""The Addiction solver's speed, soundness and grades. Run `python -m benchmarks.addiction`.

Times are processor times. Each part prints running totals, and a miss exits with 1.
"""

import sys
from collections import Counter
from functools import partial
from random import Random

from benchmarks import solving
from benchmarks.solving import Part, Totals, budget, clash, counts, spread
from games import engine
from games.engine import Game
from games.engine.cards import SUITS, card_of
from games.engine.variants.addiction import FULL_RUN, WIDTH, Position
from games.solvers import Budget, Verdict, solve
from games.solvers.addiction import search
from games.solvers.addiction.board import GAP, ROW_STARTS, TAKES, complete, pack, runs_of, slid

ADDICTION = engine.get_variant("addiction")
EXHAUSTIVE_POSITIONS = 2000
POSITIONS_PER_SEED = 10


def deal(seed: int | str) -> Game:
    return engine.play("addiction", seed=str(seed))


def depth_first(position: Position, budget: Budget) -> Verdict:
    """The baseline, without reshuffles: the solver's fast boards, but no ordering and no beam."""
    stack = [pack(position.cells)]
    seen = set(stack)
    expanded = 0
    while stack:
        expanded += 1
        if expanded % 1024 == 0 and budget.spent():
            return Verdict.UNKNOWN
        board = stack.pop()
        if board[WIDTH] == board[-2] == GAP and complete(runs_of(board)):
            return Verdict.WINNABLE
        gap = 0
        for _ in ROW_STARTS:
            gap = board.find(GAP, gap + 1)
            for card in TAKES[board[gap - 1]]:
                if (child := slid(board, board.find(card), gap)) not in seen:
                    seen.add(child)
                    stack.append(child)
    return Verdict.UNWINNABLE


def exhaustive(position: Position, limit: int = EXHAUSTIVE_POSITIONS) -> Verdict:
    return solving.exhaustive("addiction", position, limit)


def late_position(seed: int) -> Position:
    """Runs of any length, mostly long, with the other cards and the gaps scattered after them."""
    random = Random(seed)  # noqa: S311
    left = random.choice((0, 0, 0, 1, 1, 2, 3))
    longest = FULL_RUN - 1 if left else FULL_RUN - 3
    rows = [[card_of(rank, suit) for rank in range(2, 14)] for suit in random.sample(SUITS, 4)]
    lengths = [random.randint(longest - 4, longest) for _ in rows]
    if random.random() < 0.3:
        # An unstarted row, so that 2s can hop.
        lengths = random.sample([0, FULL_RUN, longest, FULL_RUN - 2], 4)
    loose = [card for row, length in zip(rows, lengths, strict=True) for card in row[length:]]
    rest = iter(random.sample([*loose, None, None, None, None], len(loose) + 4))
    cells: list[str | None] = []
    for row, length in zip(rows, lengths, strict=True):
        cells += [*row[:length], *(next(rest) for _ in range(WIDTH - length))]
    return Position(tuple(cells), str(seed), left)


def with_reshuffles(seeds: range, seconds: float) -> Totals:
    times, won = [], 0
    for seed in seeds:
        solution = solve(deal(seed), budget(seconds))
        won += solution.verdict == Verdict.WINNABLE
        times.append(solution.seconds)
        yield f"won {won}, {spread(times)}", won >= 0.95 * len(times)


def without_reshuffles(seeds: range, seconds: float) -> Totals:
    ours: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    clashes = 0
    for count, game in enumerate(map(deal, seeds), 1):
        verdict = solve(game, budget(seconds), reshuffles=False).verdict
        baseline = depth_first(game.position, budget(seconds))
        ours[verdict.value] += 1
        plain[baseline.value] += 1
        clashes += clash(verdict, baseline)
        decided, to_beat = count - ours["unknown"], count - plain["unknown"]
        figures = (
            f"solver decided {decided} ({ours['unwinnable']} lost), "
            f"depth-first {to_beat} ({plain['unwinnable']} lost), contradictions {clashes}"
        )
        yield figures, decided >= max(0.4 * count, 2 * to_beat) and not clashes


def soundness(seeds: range, seconds: float) -> Totals:
    checked: Counter[str] = Counter()
    for seed in seeds:
        for number in range(seed * POSITIONS_PER_SEED, (seed + 1) * POSITIONS_PER_SEED):
            position = late_position(number)
            if ADDICTION.won(position) or (truth := exhaustive(position)) == Verdict.UNKNOWN:
                checked["skipped"] += 1
                continue
            checked[f"{truth} with{'out' * (not position.reshuffles_left)} reshuffles"] += 1
            checked["wrong"] += search(position, budget(seconds)).verdict != truth
        yield counts(checked), not checked["wrong"]


PARTS: dict[str, Part] = {
    "reshuffles": with_reshuffles,
    "no-reshuffles": without_reshuffles,
    "soundness": soundness,
    "verdicts": partial(solving.public_verdicts, "addiction"),
    "difficulty": partial(solving.grades, "addiction"),
    "par": partial(solving.reshuffles_for_par, "addiction"),
}

if __name__ == "__main__":
    sys.exit(solving.run(__doc__, PARTS, seconds=5))
