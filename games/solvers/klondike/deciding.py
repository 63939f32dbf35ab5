"""The complete search: a plan that wins, or proof that there is none."""

from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from games.solvers.budget import Budget
from games.solvers.klondike.moves import settle, successors
from games.solvers.klondike.table import Plan, State, Table, unmoved
from games.solvers.solver import Verdict

BYTES_PER_STATE = 400
STATES_PER_CHECK = 128

Trail: TypeAlias = tuple[State, "Trail | None"]
"""A state and the way to it, backwards."""


def states_along(trail: Trail | None) -> list[State]:
    states = []
    while trail:
        state, trail = trail
        states.append(state)
    return states[::-1]


def decide(table: Table, budget: Budget) -> tuple[Verdict, Plan]:
    if table.can_finish(table.start):
        return Verdict.WINNABLE, []
    room = budget.room_for(BYTES_PER_STATE)
    order = count()
    queue: list[tuple[int, int, Trail]] = [(0, 0, (table.start, None))]
    seen: set[State] = set()
    for visits in count():
        if not queue:
            break
        if visits % STATES_PER_CHECK == 0 and (budget.spent() or len(seen) + len(queue) > room):
            return Verdict.UNKNOWN, []
        trail = heappop(queue)[-1]
        state = settle(table, trail[0])
        if state in seen:
            continue
        seen.add(state)
        trail = (state, trail)
        if not state[0] & table.covering:
            return Verdict.WINNABLE, table.plan_through(states_along(trail))
        for child in successors(table, state):
            if child not in seen:
                heappush(queue, (unmoved(child), next(order), (child, trail)))
    return Verdict.UNWINNABLE, []
