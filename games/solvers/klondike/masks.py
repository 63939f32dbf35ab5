"""Sets of cards as 52-bit integers.

Each rank has four bits, aces lowest. *Twins*, the two cards of one rank and colour, are
neighbours, and the colours swap places from rank to rank, so ``cards << 4`` lands on the twins
that those cards can lie on.
"""

from collections.abc import Iterable, Iterator

from games.engine.cards import PACK, SUITS, Card, is_red, rank, suit
from games.solvers.memory import remembered

ALL = (1 << 52) - 1
ACES = 0b1111
KINGS = ACES << 48
FIRST_TWINS = ALL // 0b11
_LOW_PAIRS = ALL // 0b1111 * 0b11


def _bit(card: Card) -> int:
    pair = (rank(card) + is_red(card)) % 2
    return 1 << (4 * (rank(card) - 1) + 2 * pair + (suit(card) in "HS"))


BIT = {card: _bit(card) for card in PACK}
CARD = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


SUIT_MASKS = tuple(mask(card for card in PACK if suit(card) == each) for each in SUITS)


def bits(cards: int) -> Iterator[int]:
    """Each card of a set, lowest rank first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 0b11


@remembered()
def next_up(home: int) -> int:
    """The cards that the foundations take next."""
    following = (home & _LOW_PAIRS) << 6 | (home & ~_LOW_PAIRS) << 2
    return (following | ACES) & ALL & ~home


@remembered()
def tops(home: int) -> int:
    """The top card of each foundation."""
    return sum(1 << (home & each).bit_length() >> 1 for each in SUIT_MASKS)


@remembered()
def safe_up(home: int) -> int:
    """The cards that the foundations take next and that no column can need again."""
    clubs, diamonds, hearts, spades = heights = [(home & s).bit_count() for s in SUIT_MASKS]
    black, red = min(clubs, spades), min(diamonds, hearts)
    others = ((red, spades), (black, hearts), (black, diamonds), (red, clubs))
    return next_up(home) & sum(
        cards
        for cards, height, (opposite, twin) in zip(SUIT_MASKS, heights, others, strict=True)
        if height + 1 <= min(opposite + 2, twin + 3)
    )
