"""Playing for score: send as few cards home as possible before one last, long streak."""

from heapq import heappop, heappush
from itertools import count
from random import Random

from games.engine.variants.klondike.rules import Position
from games.solvers.budget import Budget
from games.solvers.klondike.deciding import BYTES_PER_STATE, STATES_PER_CHECK, Trail, states_along
from games.solvers.klondike.moves import successors
from games.solvers.klondike.scheduling import Line, points, schedule
from games.solvers.klondike.table import Plan, Table, cards_up_to, unmoved
from games.solvers.klondike.trimming import trim_plan

FIRST_STATES = 1000
GROWTH = 1.3


def best_line(position: Position, line: Line, budget: Budget) -> Line:
    """Try plan after plan from randomised searches, and keep the line that scores most."""
    table = Table(position)
    random = Random(0)  # noqa: S311
    scored = cards_up_to(position.peaks)
    best, limit, states = points(position, line), 52, FIRST_STATES
    while not budget.spent():
        plan = _thrifty_plan(table, scored, limit - random.randrange(2), states, random, budget)
        if plan is None:
            states = min(int(states * GROWTH), budget.room_for(BYTES_PER_STATE))
            continue
        plan = trim_plan(table, plan)
        early = {card for card, goes_home in plan if goes_home and not card & scored}
        limit = min(limit, scored.bit_count() + len(early))
        for candidate in schedule(table, position, plan):
            if (score := points(position, candidate)) > best:
                best, line = score, candidate
    return line


def _thrifty_plan(
    table: Table, scored: int, limit: int, states: int, random: Random, budget: Budget
) -> Plan | None:
    """A plan in which at most ``limit`` cards have been home before the last streak."""
    thrift, noise = random.uniform(0.5, 3), random.uniform(1, 4)
    queue: list[tuple[float, int, Trail]] = [(0, scored, (table.start, None))]
    seen = {table.start}
    for visits in count():
        if not queue or len(seen) > states or (visits % STATES_PER_CHECK == 0 and budget.spent()):
            break
        _, scored, trail = heappop(queue)
        if table.can_finish(trail[0]):
            return table.plan_through(states_along(trail))
        for child in successors(table, trail[0]):
            early = scored | child[3]
            if early.bit_count() <= limit and child not in seen:
                seen.add(child)
                cost = unmoved(child) + thrift * early.bit_count() + noise * random.random()
                heappush(queue, (cost, early, (child, trail)))
    return None
