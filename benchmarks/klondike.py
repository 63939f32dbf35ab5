"""The Klondike solver's speed, soundness, lines and par. Run `python -m benchmarks.klondike`.

Times are processor times. Each part prints running totals, and a miss exits with 1.
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import accumulate, combinations, islice
from random import Random

from benchmarks.solving import Totals, budget, parser_for, reaches, report, seeds_of
from games import engine
from games.engine import Action, Game
from games.engine.cards import PACK, SUITS, rank, suit
from games.engine.shuffle import order
from games.engine.variants.klondike import rules
from games.engine.variants.klondike.rules import DRAW, RESET, Position
from games.solvers import Budget, Verdict, difficulty, solve
from games.solvers.klondike import search
from games.solvers.klondike.masks import BIT
from games.solvers.klondike.moves import settle, successors
from games.solvers.klondike.table import State, Table

DECIDING_SECONDS = 1
PAR_SECONDS = 10
PYKSOLVE_CAPS = (20_000, 60_000, 200_000, 400_000)
EXHAUSTIVE_POSITIONS = 3000


def deal(seed: int) -> Game:
    return engine.play("klondike", seed=str(seed))


def winnable(seeds: range) -> Iterator[Game]:
    return (game for game in map(deal, seeds) if search(game.position, budget(1)).line)


def is_won(position: Position) -> bool:
    return not (position.stock or position.waste or any(position.up))


def pyksolve_decides(seed: int) -> bool:
    """It has a cap on states and none on time, so each of several caps gets the whole time."""
    cards = order(str(seed), "deal", PACK)
    deck = "".join(f"{rank(card):02d}{SUITS.index(suit(card)) + 1}" for card in cards)
    for cap in PYKSOLVE_CAPS:
        peer = import_module("pyksolve.solver").Solitaire()
        peer.draw_count = 1
        peer.load_solitaire(deck)
        peer.reset_game()
        clock = budget(DECIDING_SECONDS)
        result = peer.solve_fast(0, 0, cap)
        if clock.spent():
            break
        if result.name != "CouldNotComplete":
            return True
    return False


def deciding(options: argparse.Namespace) -> Totals:
    verdicts: Counter[Verdict] = Counter()
    times, peer_undecided = [], 0
    for deals, seed in enumerate(seeds_of(options), 1):
        solution = solve(deal(seed), budget(DECIDING_SECONDS))
        verdicts[solution.verdict if solution.seconds <= DECIDING_SECONDS else Verdict.UNKNOWN] += 1
        times.append(solution.seconds)
        peer_undecided += not pyksolve_decides(seed)
        undecided = verdicts[Verdict.UNKNOWN]
        yield (
            (
                f"{deals} deals, {verdicts[Verdict.WINNABLE]} won,"
                f" {verdicts[Verdict.UNWINNABLE]} lost,"
                f" {undecided} undecided (pyksolve {peer_undecided}),"
                f" median {statistics.median(times):.3f} s, longest {max(times):.2f} s"
            ),
            undecided <= min(deals / 10, peer_undecided / 3),
        )


def late_position(random: Random) -> Position:
    """The last 12 to 24 cards, mostly face down in a few columns, so that many are lost."""
    level = random.randint(8, 9)
    clubs, diamonds, hearts, spades = (level + random.randint(-1, 1) for _ in SUITS)
    heights = (clubs, diamonds, hearts, spades)
    cards = [card for card in PACK if rank(card) > heights[SUITS.index(suit(card))]]
    random.shuffle(cards)
    stock, waste = (tuple(cards.pop() for _ in range(random.randint(0, 2))) for _ in range(2))
    piles: list[list[str]] = [[] for _ in rules.COLUMNS]
    used = random.choice((2, 3, 4, 7, 7))
    for index, card in enumerate(cards):
        piles[index if index < used else random.randrange(min(used, 3))].append(card)
    position = Position(
        down=tuple(tuple(pile[:-1]) for pile in piles),
        up=tuple(tuple(pile[-1:]) for pile in piles),
        stock=stock,
        waste=waste,
        foundations=heights,
        peaks=heights,
    )
    for _ in range(random.randint(0, 4)):
        if moves := rules.moves(position):
            position = rules.play(position, random.choice(moves))
    return position


def exhaustive(position: Position, limit: int = EXHAUSTIVE_POSITIONS) -> bool | None:
    """Every move that the engine allows, with the columns in any order. None if it is too many."""
    return reaches(
        position,
        lambda now: (rules.play(now, move) for move in reversed(rules.moves(now))),
        is_won,
        lambda now: (frozenset(zip(now.down, now.up, strict=True)), now.stock, now.waste),
        limit,
    )


def verdicts_by_rule(position: Position) -> dict[str, bool | None]:
    """Whether the position is won under each pruning rule alone, and under all together."""
    table = Table(position)
    steps = [(card, goes_home) for goes_home in (False, True) for card in BIT.values()]

    def single(state: State) -> Iterator[State]:
        return filter(None, (table.play(state, step) for step in steps))

    def all_home(state: State) -> bool:
        return not any(state[:3])

    return {
        "states": reaches(table.start, single, all_home),
        "safe cards": reaches(table.start, lambda s: single(settle(table, s)), table.can_finish),
        "compound moves": reaches(table.start, lambda s: successors(table, s), table.can_finish),
        "all": bool(search(position, budget(float("inf"))).line),
    }


def pruning(options: argparse.Namespace) -> Totals:
    random = Random(options.first_seed)  # noqa: S311
    truths: Counter[bool | None] = Counter()
    wrong: Counter[str] = Counter()
    while truths[True] + truths[False] < options.positions:
        position = late_position(random)
        verdicts = verdicts_by_rule(position)
        truth = exhaustive(position)
        truths[truth] += 1
        expected = verdicts["states"] if truth is None else truth
        wrong.update(rule for rule, verdict in verdicts.items() if verdict != expected)
        yield (
            (
                f"{truths[True]} won, {truths[False]} lost, {truths[None]} too large and checked"
                f" against the states alone; disagreements: {dict(wrong) or 'none'}"
            ),
            not wrong,
        )


def wins(position: Position, line: Iterable[Action]) -> bool:
    for move in line:
        if move not in rules.moves(position):
            return False
        position = rules.play(position, move)
    return is_won(position)


def has_detour(position: Position, line: Sequence[Action]) -> bool:
    """Whether a board repeats, or the line wins without one or any two of its card moves."""
    positions = list(accumulate(line, rules.play, initial=position))
    if len({each[:4] for each in positions}) < len(positions):
        return True
    last = {move.source: index for index, move in enumerate(line)}
    optional = [
        i for i, move in enumerate(line) if move not in (DRAW, RESET) and i < last[move.source]
    ]
    return any(
        wins(positions[cut[0]], (line[i] for i in range(cut[0], len(line)) if i not in cut))
        for size in (1, 2)
        for cut in combinations(optional, size)
    )


def follow_hints(position: Position, allowance: Callable[[], Budget]) -> str:
    """Play only the first move of each fresh line."""
    boards = set()
    while not is_won(position):
        if position[:4] in boards:
            return "circled"
        boards.add(position[:4])
        verdict, line = search(position, allowance())
        if not line:
            return verdict.value
        position = rules.play(position, line[0])
    return "won"


def lines(options: argparse.Namespace) -> Totals:
    lengths, resets, detours = [], [], 0
    endings: Counter[str] = Counter()
    for game in islice(winnable(seeds_of(options)), options.winnable):
        line = search(game.position, budget(PAR_SECONDS)).line
        lengths.append(len(line))
        resets.append(line.count(RESET))
        detours += has_detour(game.position, line)
        endings[follow_hints(game.position, lambda: budget(PAR_SECONDS))] += 1
        yield (
            (
                f"{len(lengths)} lines, median {statistics.median(lengths)} actions and"
                f" {statistics.median(resets)} resets (most {max(resets)}),"
                f" {detours} with a detour; following first moves: {dict(endings)}"
            ),
            not detours and set(endings) == {"won"},
        )


def grades(options: argparse.Namespace) -> Totals:
    counts: Counter[str] = Counter()
    for game in winnable(seeds_of(options)):
        counts[difficulty(game).value] += 1
        yield str(dict(counts)), max(counts.values()) <= counts.total() / 2


def par(options: argparse.Namespace) -> Totals:
    scores = []
    for game in islice(winnable(seeds_of(options)), options.winnable):
        scores.append(solve(game, budget(PAR_SECONDS), best=True).score or 0)
        median = statistics.median(scores)
        yield (
            f"{len(scores)} deals, median {median}, {min(scores)} to {max(scores)}",
            median >= 6000,
        )


PARTS = {part.__name__: part for part in (deciding, grades, pruning, lines, par)}


def main() -> int:
    parser = parser_for(__doc__, PARTS)
    parser.add_argument("--winnable", type=int, default=60, help="deals for lines and par")
    parser.add_argument("--positions", type=int, default=3000, help="late positions for pruning")
    options = parser.parse_args()
    return report({name: PARTS[name](options) for name in options.parts})


if __name__ == "__main__":
    sys.exit(main())
