"""The Crescent solver's wins, soundness and grades. Run `python -m benchmarks.crescent`.

Times are processor times. Each part prints running totals, and a miss exits with 1.
"""

import sys
from collections import Counter
from functools import partial
from random import Random

from benchmarks import solving
from benchmarks.solving import Part, Totals, budget, counts, spread
from games import engine
from games.engine import Game
from games.engine.cards import ACE, KING, SUITS, card_of
from games.engine.game import Step
from games.engine.variants.crescent import PILES, Position
from games.solvers import Verdict, solve

CRESCENT = engine.get_variant("crescent")
EXHAUSTIVE_POSITIONS = 2000
POSITIONS_PER_SEED = 10


def deal(seed: int | str) -> Game:
    return engine.play("crescent", seed=str(seed))


def late_game(seed: int) -> Game:
    """A few piles. One suit's foundations are near their meeting, the others near their ends."""
    random = Random(seed)  # noqa: S311
    meeting = random.randint(ACE + 1, KING - 2)
    pairs = [(KING - random.randint(0, 1), ACE + random.randint(0, 1)) for _ in SUITS]
    pairs[random.randrange(len(SUITS))] = meeting, meeting + random.randint(-1, 2)
    cards = [
        card_of(rank, suit) + copy
        for suit, (up, down) in zip(SUITS, pairs, strict=True)
        for copy, ranks in (("1", range(up + 1, KING + 1)), ("2", range(ACE, down)))
        for rank in ranks
    ]
    random.shuffle(cards)
    used = random.randint(3, 7)
    piles = [tuple(cards[first::used]) for first in range(used)] + [()] * (len(PILES) - used)
    ups, downs = zip(*pairs, strict=True)
    return Game(CRESCENT, Step(Position(tuple(piles), ups, downs, random.choice((0, 0, 1, 2)))))


def exhaustive(position: Position, limit: int = EXHAUSTIVE_POSITIONS) -> Verdict:
    return solving.exhaustive("crescent", position, limit)


def winning(seeds: range, seconds: float) -> Totals:
    verdicts: Counter[str] = Counter()
    times = []
    for seed in seeds:
        solution = solve(deal(seed), budget(seconds))
        verdicts[solution.verdict] += 1
        times.append(solution.seconds)
        yield f"{counts(verdicts)}; {spread(times)}", verdicts[Verdict.WINNABLE] >= len(times) / 2


def soundness(seeds: range, seconds: float) -> Totals:
    checked: Counter[str] = Counter()
    for seed in seeds:
        for number in range(seed * POSITIONS_PER_SEED, (seed + 1) * POSITIONS_PER_SEED):
            game = late_game(number)
            if (truth := exhaustive(game.position)) == Verdict.UNKNOWN:
                checked["skipped"] += 1
                continue
            checked[f"{truth} with{'out' * (not game.position.reshuffles_left)} reshuffles"] += 1
            checked["wrong"] += solve(game, budget(seconds)).verdict != truth
        yield counts(checked), not checked["wrong"]


PARTS: dict[str, Part] = {
    "winning": winning,
    "soundness": soundness,
    "difficulty": partial(solving.grades, "crescent"),
    "par": partial(solving.reshuffles_for_par, "crescent"),
}

if __name__ == "__main__":
    sys.exit(solving.run(__doc__, PARTS, seconds=3))
