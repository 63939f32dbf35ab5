"""Crescent: two packs, with four foundations that build up and four that build down."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from games.engine import building, exploring
from games.engine.actions import RESHUFFLE, Action
from games.engine.building import Heights, height, with_height
from games.engine.cards import (
    ACE,
    FACE_DOWN,
    KING,
    PACK,
    SUIT_NAMES,
    SUITS,
    Card,
    Pile,
    card_of,
    name,
    rank,
    suit,
)
from games.engine.shuffle import order
from games.engine.variant import Board, Seen, Variant

UP, DOWN = "up", "down"
PILES = tuple(f"t{number}" for number in range(1, 17))
RESHUFFLES = 3
COPIES = tuple(
    card + copy for card in PACK for copy in ("2" if rank(card) in (ACE, KING) else "12")
)
NEIGHBOURS = {
    card: tuple(card_of((rank(card) - 1 + step) % KING + 1, suit(card)) for step in (-1, 1))
    for card in PACK
}


class Position(NamedTuple):
    piles: tuple[Pile, ...]
    """Cards carry a copy number, as in ``5H2``, so that seeing one is not seeing its twin."""
    up: Heights = (ACE,) * len(SUITS)
    down: Heights = (KING,) * len(SUITS)
    """The rank on top of each foundation."""
    reshuffles_left: int = RESHUFFLES


def face(copy: Card) -> Card:
    return copy[:2]


def top(position: Position, source: str) -> Card | None:
    if source in PILES:
        pile = position.piles[PILES.index(source)]
        return face(pile[-1]) if pile else None
    ranks = position.up if source.startswith(UP) else position.down
    return card_of(ranks[SUITS.index(source[-1])], source[-1])


def cards_left(position: Position) -> int:
    return sum(map(len, position.piles))


def card_moves(position: Position) -> list[Action]:
    piles = zip(PILES, position.piles, strict=True)
    tops = [(place, face(pile[-1])) for place, pile in piles if pile]
    found = []
    for source, card in tops:
        places = [UP] * (height(position.up, card) == rank(card) - 1)
        places += [DOWN] * (height(position.down, card) == rank(card) + 1)
        places += [place for place, other in tops if other in NEIGHBOURS[card]]
        found += [Action(source, place) for place in places]
    for letter, up, down in zip(SUITS, position.up, position.down, strict=True):
        if down == up + 1:
            found += [Action(UP + letter, DOWN)] * (up != ACE)
            found += [Action(DOWN + letter, UP)] * (down != KING)
    return found


def play(position: Position, move: Action) -> Position:
    piles, up, down, reshuffles_left = position
    if move == RESHUFFLE:
        return Position(tuple(pile[1:] + pile[:1] for pile in piles), up, down, reshuffles_left - 1)
    source, place = move
    if source not in PILES:
        step = 1 if place == UP else -1
        steps = [step * (letter == source[-1]) for letter in SUITS]
        up, down = (tuple(map(sum, zip(ranks, steps, strict=True))) for ranks in (up, down))
        return Position(piles, up, down, reshuffles_left)
    after = list(piles)
    index = PILES.index(source)
    after[index], copy = piles[index][:-1], piles[index][-1]
    card = face(copy)
    if place == UP:
        up = with_height(up, card, rank(card))
    elif place == DOWN:
        down = with_height(down, card, rank(card))
    else:
        after[PILES.index(place)] += (copy,)
    return Position(tuple(after), up, down, reshuffles_left)


def _shows_a_new_card(position: Position, seen: Seen) -> bool:
    return any(pile[-1] not in seen for pile in position.piles if pile)


def _steps(position: Position, seen: Seen) -> Iterator[tuple[Action, Position]]:
    """Looking ahead stops where it would turn up a card that the player has not seen."""
    if not _shows_a_new_card(position, seen):
        for move in card_moves(position):
            yield move, play(position, move)


def _worth(position: Position, seen: Seen) -> int:
    return _shows_a_new_card(position, seen) - 2 * cards_left(position)


def _why_not_on_a_foundation(position: Position, card: Card, place: str) -> str:
    start, step = ("ace", 1) if place == UP else ("king", -1)
    foundation = f"The {start} foundation of {SUIT_NAMES[suit(card)]}"
    wanted = height(position.up if place == UP else position.down, card) + step
    if not ACE <= wanted <= KING:
        return f"{foundation} is complete."
    return f"{foundation} needs the {name(card_of(wanted, suit(card)))}."


def _why_not_from_a_foundation(position: Position, card: Card, action: Action) -> str:
    source, place = action
    if rank(card) == (ACE if source.startswith(UP) else KING):
        return f"The {name(card)} starts its foundation, and stays there."
    if place not in (UP, DOWN) or source.startswith(place):
        return "A foundation card can only be moved across to the other foundation of its suit."
    return _why_not_on_a_foundation(position, card, place)


class Crescent(Variant[Position]):
    slug = "crescent"
    name = "Crescent"
    blurb = "Two packs in a long arc. Build up from the aces and down from the kings."
    clock = 15 * 60
    position_type = Position
    pack = tuple(map(face, COPIES))
    words = {"reshuffle": "reshuffle"}
    sources = {place: f"pile {place[1:]}" for place in PILES} | {
        place + letter: f"the {start} foundation of {SUIT_NAMES[letter]}"
        for place, start in ((UP, "ace"), (DOWN, "king"))
        for letter in SUITS
    }
    places = {UP: "the ace foundation", DOWN: "the king foundation"} | {
        place: f"pile {place[1:]}" for place in PILES
    }

    def shuffle(self, seed: str) -> Pile:
        return tuple(map(face, order(seed, "deal", COPIES)))

    def deal(self, deck: Pile, seed: str) -> Position:
        dealt: Counter[Card] = Counter()
        copies = []
        for card in deck:
            dealt[card] += 1
            copies.append(f"{card}{dealt[card]}")
        return Position(tuple(tuple(copies[first :: len(PILES)]) for first in range(len(PILES))))

    def moves(self, position: Position) -> list[Action]:
        return card_moves(position) + [RESHUFFLE] * (position.reshuffles_left > 0)

    def tap_tries(self, position: Position, move: Action) -> bool:
        return move.source in PILES

    def play(self, position: Position, move: Action) -> Position:
        return play(position, move)

    def refusal(self, position: Position, action: Action) -> str:
        if action == RESHUFFLE:
            return "All three reshuffles are used."
        source, place = action
        card = top(position, source)
        if card is None:
            return "That pile is empty."
        if source not in PILES:
            return _why_not_from_a_foundation(position, card, action)
        if place in (UP, DOWN):
            return _why_not_on_a_foundation(position, card, place)
        if place == source:
            return f"The {name(card)} is already on that pile."
        if place and top(position, place) is None:
            return "An empty pile stays empty."
        lower, higher = map(name, NEIGHBOURS[card])
        return f"The {name(card)} needs the {lower} or the {higher}."

    def points(self, position: Position) -> dict[str, int]:
        won = self.won(position)
        return {
            "Cards to the foundations": 10 * (len(COPIES) - cards_left(position)),
            "Win": 100 * won,
            "Unused reshuffles, on a win": 100 * position.reshuffles_left * won,
        }

    def won(self, position: Position) -> bool:
        return not any(position.piles)

    def board(self, position: Position) -> Board:
        return {
            "tableau": [
                [FACE_DOWN] * (len(pile) - 1) + list(map(face, pile[-1:]))
                for pile in position.piles
            ],
            "up": building.tops(position.up),
            "down": building.tops(position.down),
            "reshuffles_left": position.reshuffles_left,
        }

    def showing(self, position: Position) -> list[Card]:
        return [pile[-1] for pile in position.piles if pile]

    def aids(self, position: Position, seen: Seen) -> dict[str, Any]:
        return {"cards_up": len(COPIES) - cards_left(position)}

    def hints(self, position: Position, seen: Seen) -> list[Action]:
        steps, worth = partial(_steps, seen=seen), partial(_worth, seen=seen)
        found = exploring.improving(position, steps, worth)
        return found or [RESHUFFLE] * (position.reshuffles_left > 0)

    def stuck(self, position: Position, seen: Seen) -> bool:
        now = _worth(position, seen)
        return exploring.dead_end(
            position, partial(_steps, seen=seen), lambda after: _worth(after, seen) > now
        )
