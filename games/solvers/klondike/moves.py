"""Compound moves: a card leaves the stock only together with the move that needs it.

docs/solvers/klondike.md says why each rule here loses no win.
"""

from collections.abc import Iterator

from games.solvers.klondike.masks import KINGS, SUIT_MASKS, bits, safe_up, tops, with_twins
from games.solvers.klondike.table import State, Table, has_empty_column, spare


def successors(table: Table, state: State) -> Iterator[State]:
    heads, loose, stock, home = state
    free = spare(heads, loose)
    fits = free >> 4 | (KINGS if has_empty_column(heads, loose) else 0)
    reach = fits
    while further := with_twins(reach & stock) >> 4 & ~reach:
        reach |= further

    for card in bits(heads & reach & (table.covering | ~KINGS)):
        lower = table.under[card]
        for bridge in _bridges(card, fits, reach & stock):
            if lower or not has_empty_column(heads, loose | bridge):
                yield heads ^ card ^ lower, loose | card | bridge, stock ^ bridge, home

    for suit in SUIT_MASKS:
        waiting = suit & ~(home | stock)
        card = waiting & -waiting
        if card & (heads | loose):
            run = suit & stock & (card - 1)
            left = heads ^ card ^ table.under[card] if card & heads else heads
            # A covered card needs its twin from the stock, to take over what lies on it.
            for bridge in (0,) if card & free else _bridges(card >> 4, fits, reach & stock):
                yield left, loose & ~card | bridge, stock ^ run ^ bridge, home | run | card

    for card in bits(tops(home) & reach):
        for bridge in _bridges(card, fits, reach & stock):
            yield heads, loose | card | bridge, stock ^ bridge, home ^ card


def _bridges(card: int, fits: int, stock: int) -> list[int]:
    """Each shortest run of stock cards that gives a card somewhere to lie."""
    if card & fits:
        return [0]
    return [
        parent | rest
        for parent in bits(with_twins(card << 4) & stock)
        for rest in _bridges(parent, fits, stock)
    ]


def settle(table: Table, state: State) -> State:
    """Send home every card that is safe there."""
    heads, loose, stock, home = state
    while ready := safe_up(home) & (stock | heads | loose):
        ready &= stock | spare(heads, loose)
        if not ready:
            break
        card = ready & -ready
        if card & heads:
            heads ^= card | table.under[card]
        loose &= ~card
        stock &= ~card
        home |= card
    return heads, loose, stock, home
