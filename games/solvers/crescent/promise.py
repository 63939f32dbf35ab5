"""How far a pile is from being cleared. The beam keeps the positions that cost least."""

from itertools import pairwise

from games.engine.cards import KING, PACK, SUITS, rank
from games.solvers.crescent.table import NEXT_TO
from games.solvers.memory import remembered

CARD = 4
OUT_OF_RUN = 3
BLOCKS_ITS_SUIT = 5
BLOCKS_ANY = 2

LATENESS = [abs(rank(card) - 7) for card in PACK]
"""A suit's foundations meet near the 7 and then grow apart, so aces and kings go up last."""


@remembered(1 << 16)
def pile_cost(pile: bytes, reshuffles: int) -> int:
    breaks = sum(under not in NEXT_TO[card] for under, card in pairwise(pile))
    cost = CARD * len(pile) + OUT_OF_RUN * breaks
    earliest = [KING] * len(SUITS)
    # Each reshuffle frees the bottom card, whatever lies on it.
    for card in pile[reshuffles:]:
        late, suit = LATENESS[card], card & 3
        cost += BLOCKS_ITS_SUIT * (late > earliest[suit]) + BLOCKS_ANY * (late > min(earliest))
        earliest[suit] = min(earliest[suit], late)
    return cost
