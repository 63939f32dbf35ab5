"""Beam search, one round for each reshuffle. A round starts from the best of the round before."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from games.solvers.budget import Budget
from games.solvers.crescent.table import HOME, NEXT_TO, TURN, Move, Table
from games.solvers.solver import Verdict

BYTES_A_POSITION = 800
CHECK_EVERY = 64
PATIENCE = 10

CARD = 4
BREAK = 4
EMPTY = 0


class OutOfBudgetError(Exception):
    pass


class Node(NamedTuple):
    cost: int
    table: Table
    parent: "Node | None" = None
    move: Move = TURN

    def moves(self) -> list[Move]:
        node, moves = self, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]


@lru_cache(maxsize=1 << 15)
def _pile_cost(pile: bytes) -> int:
    if not pile:
        return EMPTY
    breaks = sum(under not in NEXT_TO[card] for under, card in pairwise(pile))
    return CARD * len(pile) + BREAK * breaks


def _node(table: Table, parent: Node | None = None) -> Node:
    return Node(sum(map(_pile_cost, table.piles)), table, parent)


def _choices(node: Node) -> Iterator[tuple[int, Node, Move]]:
    """Each move with the cost after it. Most are never made, so no table is built yet."""
    piles = node.table.piles
    for move in node.table.moves():
        source, target = move
        cost = node.cost + _pile_cost(piles[source][:-1]) - _pile_cost(piles[source])
        if target != HOME:
            cost += CARD
        yield cost, node, move


class Beam:
    def __init__(self, width: int, budget: Budget) -> None:
        self.width = width
        self.budget = budget
        self.complete = True
        """No position has been dropped, so a failure is a proof."""

    def search(self, table: Table, reshuffles: int) -> tuple[Verdict, list[Move]]:
        level = [_node(table)]
        for left in range(reshuffles, -1, -1):
            reached = self._round(level)
            if not any(reached[-1].table.piles):
                return Verdict.WINNABLE, reached[-1].moves()
            if left:
                level = self._reshuffled(reached)
        return Verdict.UNWINNABLE if self.complete else Verdict.UNKNOWN, []

    def _round(self, level: list[Node]) -> list[Node]:
        """The positions reached without a reshuffle. A win, if there is one, comes last."""
        reached, seen = level.copy(), {node.table for node in level}
        best, stale = level[0].cost, 0
        while level := self._next_level(level, seen):
            reached += level
            if won := [node for node in level if not any(node.table.piles)]:
                return reached + won
            best, stale = (level[0].cost, 0) if level[0].cost < best else (best, stale + 1)
            if stale > PATIENCE + self.width.bit_length() and not self.complete:
                break
        return reached

    def _next_level(self, level: list[Node], seen: set[Table]) -> list[Node]:
        choices: list[tuple[int, Node, Move]] = []
        for start in range(0, len(level), CHECK_EVERY):
            if self.budget.spent() or len(seen) > self.budget.room_for(BYTES_A_POSITION):
                raise OutOfBudgetError
            for node in level[start : start + CHECK_EVERY]:
                choices += _choices(node)
        choices.sort(key=itemgetter(0))
        following: list[Node] = []
        for cost, node, move in choices:
            if (table := node.table.play(move)) not in seen:
                if len(following) == self.width:
                    self.complete = False
                    break
                seen.add(table)
                following.append(Node(cost, table, node, move))
        return following

    def _reshuffled(self, reached: list[Node]) -> list[Node]:
        reached.sort(key=itemgetter(0))
        self.complete &= len(reached) <= self.width
        turned = [_node(node.table.play(TURN), node) for node in reached[: self.width]]
        return sorted(turned, key=itemgetter(0))
