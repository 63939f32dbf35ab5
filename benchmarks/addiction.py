"""The Addiction solver's speed, soundness and grades. Run `python -m benchmarks.addiction`.

Times are processor times. Each part prints running totals, and a miss exits with 1.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from games import engine
from games.engine import Game
from games.engine.actions import RESHUFFLE
from games.engine.cards import SUITS, card_of
from games.engine.variants.addiction import FULL_RUN, WIDTH, Position
from games.solvers import Budget, Verdict, difficulty, solve
from games.solvers.addiction import search
from games.solvers.addiction.board import GAP, ROW_STARTS, TAKES, complete, pack, runs_of, slid

ADDICTION = engine.get_variant("addiction")
PUBLIC_VERDICTS = Path(__file__).parent.parent / "tests/data/verdicts/addiction.jsonl"
EXHAUSTIVE_POSITIONS = 2000
POSITIONS_PER_SEED = 10
REPORT_EVERY = 10

Totals = Iterator[tuple[str, bool]]
"""After each deal, the figures so far and whether they meet the target."""


def deal(seed: int | str) -> Game:
    return engine.play("addiction", seed=str(seed))


def budget(seconds: float) -> Budget:
    return Budget(seconds, time.process_time)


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
    """Every move that the engine allows, sharing no code with the solver."""
    stack, seen = [position], {position}
    while stack:
        if len(seen) > limit:
            return Verdict.UNKNOWN
        position = stack.pop()
        if ADDICTION.won(position):
            return Verdict.WINNABLE
        new = [ADDICTION.play(position, move) for move in ADDICTION.moves(position)]
        stack += [child for child in new if child not in seen]
        seen.update(new)
    return Verdict.UNWINNABLE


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
        figures = f"won {won}, median {statistics.median(times):.3f} s, longest {max(times):.2f} s"
        yield figures, won >= 0.95 * len(times)


def without_reshuffles(seeds: range, seconds: float) -> Totals:
    ours: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    clashes = 0
    for count, game in enumerate(map(deal, seeds), 1):
        verdict = solve(game, budget(seconds), reshuffles=False).verdict
        baseline = depth_first(game.position, budget(seconds))
        ours[verdict.value] += 1
        plain[baseline.value] += 1
        clashes += _clash(verdict, baseline)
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
        yield _counts(checked), not checked["wrong"]


def public_verdicts(_: range, seconds: float) -> Totals:
    checked: Counter[str] = Counter()
    for known in map(json.loads, PUBLIC_VERDICTS.read_text().splitlines()):
        verdict = solve(deal(known["seed"]), budget(seconds), reshuffles=False).verdict
        checked["agreed"] += verdict == known["verdict"]
        checked["contradicted"] += _clash(verdict, known["verdict"])
        yield _counts(checked), not checked["contradicted"]


def par(seeds: range, seconds: float) -> Totals:
    used: Counter[str] = Counter()
    for seed in seeds:
        line = solve(deal(seed), budget(seconds), best=True).line
        used[f"won with {line.count(RESHUFFLE)} reshuffles" if line else "not won"] += 1
        yield _counts(used), True


def grades(seeds: range, _: float) -> Totals:
    graded: Counter[str] = Counter()
    started = time.process_time()
    for count, seed in enumerate(seeds, 1):
        graded[difficulty(deal(seed)).value] += 1
        yield f"{_counts(graded)}, {(time.process_time() - started) / count:.2f} s a deal", True


def _clash(ours: str, theirs: str) -> bool:
    return {ours, theirs} == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def _counts(counter: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counter.items()))


PARTS: dict[str, Callable[[range, float], Totals]] = {
    "reshuffles": with_reshuffles,
    "no-reshuffles": without_reshuffles,
    "soundness": soundness,
    "verdicts": public_verdicts,
    "difficulty": grades,
    "par": par,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be at least 1")
    seeds = range(options.first_seed, options.first_seed + options.deals)
    missed = False
    for part in options.parts:
        report, met = "", True
        for count, (figures, met) in enumerate(PARTS[part](seeds, options.seconds), 1):  # noqa: B007
            report = f"{part}, after {count}: {figures}"
            if count % REPORT_EVERY == 0:
                sys.stdout.write(f"  {report}\n")
        sys.stdout.write(f"{report}{' MISSED' * (not met)}\n")
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
