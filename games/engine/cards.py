"""Cards are two-letter strings, rank then suit: ``TD`` is the ten of diamonds."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 1
KING = 13
FACE_DOWN = "??"

PACK: Pile = tuple(rank + suit for rank in RANKS for suit in SUITS)
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in PACK}
_RANK_NAMES = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return _RANK_OF[card]


def face(copy: Card) -> Card:
    """A card without the copy number that it has in a game of two packs, as in ``5H2``."""
    return copy[:2]


def suit(card: Card) -> str:
    return card[1]


def card_of(rank: int, suit: str) -> Card:
    return RANKS[rank - 1] + suit


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 1]


def name(card: Card) -> str:
    """As a player says it: "queen of hearts"."""
    return f"{rank_name(rank(card))} of {SUIT_NAMES[suit(card)]}"


CARD_NAMES = {card: name(card) for card in PACK}
