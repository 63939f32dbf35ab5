import tracemalloc
from collections import Counter
from itertools import count
from math import inf
from random import Random

import pytest

from benchmarks.addiction import (
    ADDICTION,
    deal,
    depth_first,
    exhaustive,
    late_position,
)
from benchmarks.solving import known_verdicts
from games.engine.actions import RESHUFFLE
from games.engine.variants import addiction as rules
from games.solvers import Budget, Difficulty, Verdict, solve
from games.solvers.addiction import difficulty, improve, search
from games.solvers.addiction.beam import node, slides_from
from games.solvers.addiction.board import ROW_STARTS, TWOS, Slide, pack, runs_of, slid
from games.solvers.addiction.promise import COST_OF_A_HOP
from games.solvers.addiction.route import find_route

KNOWN = known_verdicts("addiction")


def checks(number, **options):
    """A budget whose clock ticks once each time that it is read."""
    return Budget(number, count().__next__, **options)


def positions_along(position, line):
    positions = [position]
    for action in line:
        assert action in ADDICTION.moves(positions[-1])
        positions.append(ADDICTION.play(positions[-1], action))
    return positions


@pytest.fixture(scope="module")
def late():
    positions = (p for p in map(late_position, range(250)) if not ADDICTION.won(p))
    verdicts = ((position, exhaustive(position, limit=300)) for position in positions)
    return [(position, truth) for position, truth in verdicts if truth != Verdict.UNKNOWN]


@pytest.fixture(scope="module", params=["1", "3", "4"])
def win(request):
    position = deal(request.param).position
    line = search(position, checks(20_000)).line
    return line, positions_along(position, line)


def test_slides_are_the_engines_and_are_scored_as_from_scratch():
    random, hops = Random(1), 0
    for position in [*(deal(seed).position for seed in range(10)), *map(late_position, range(60))]:
        cells = position.cells
        for _ in range(20):
            board, moves = pack(cells), rules.slides(cells)
            found = []
            for score, gaps, _, runs, source, gap in slides_from([node(board)]):
                hop = source in ROW_STARTS and board[source] in TWOS
                after = slid(board, source, gap)
                assert (score + COST_OF_A_HOP * hop, gaps, after, runs) == node(after)
                found.append(Slide(board[source], gap).action)
                hops += hop
            assert sorted(found) == sorted(moves)
            if not moves:
                break
            cells = rules.slide(cells, random.choice(moves))
    assert hops > 20


def test_late_positions_get_the_verdict_of_exhaustive_search(late):
    kinds = Counter((truth, position.reshuffles_left > 0) for position, truth in late)
    assert len(kinds) == 4
    for position, truth in late:
        verdict, line = search(position, checks(20_000))
        assert verdict == truth
        assert ADDICTION.won(positions_along(position, line)[-1]) == (truth == Verdict.WINNABLE)


@pytest.mark.parametrize("width", [1, 2, 5])
def test_a_beam_that_dropped_a_board_claims_no_loss(late, width):
    verdicts = {
        find_route(position, position.reshuffles_left, width, Budget(inf)).verdict
        for position, truth in late
        if truth == Verdict.WINNABLE
    }
    assert verdicts - {Verdict.UNKNOWN} == {Verdict.WINNABLE}


def test_the_baseline_agrees_with_exhaustive_search(late):
    for position, truth in late:
        if not position.reshuffles_left:
            assert depth_first(position, Budget(inf)) == truth


def test_public_verdicts_are_not_contradicted():
    lost = [seed for seed, verdict in KNOWN.items() if verdict == "unwinnable"]
    agreed = set()
    for seed in [*lost, "2", "9", "12", "13", "15"]:
        verdict = solve(deal(seed), checks(1500), reshuffles=False).verdict
        assert verdict in (KNOWN[seed], Verdict.UNKNOWN)
        agreed.add(verdict)
    assert agreed >= {Verdict.WINNABLE, Verdict.UNWINNABLE}


def test_a_deal_that_is_lost_without_reshuffles_is_won_with_them():
    assert RESHUFFLE in solve(deal(88), checks(20_000)).line


def test_a_line_wins_and_repeats_no_position(win):
    _, positions = win
    assert ADDICTION.won(positions[-1])
    assert len(set(positions)) == len(positions)


def test_no_slide_can_be_left_out(win):
    line, positions = win
    for index in (i for i, action in enumerate(line) if action != RESHUFFLE):
        end = (*line, RESHUFFLE).index(RESHUFFLE, index)
        cells = positions[index].cells
        for action in line[index + 1 : end]:
            if action not in rules.slides(cells):
                break
            cells = rules.slide(cells, action)
        else:
            assert runs_of(pack(cells)) != runs_of(pack(positions[end].cells))


def test_improve_saves_reshuffles():
    position = deal(4).position
    first = search(position, checks(20_000)).line
    better = improve(position, first, checks(4000))
    assert better.count(RESHUFFLE) < first.count(RESHUFFLE)
    assert ADDICTION.won(positions_along(position, better)[-1])


def test_improve_keeps_the_line_when_time_is_up(win):
    line, positions = win
    assert improve(positions[0], line, checks(1)) == line


def test_running_out_of_time_is_not_a_loss():
    assert search(deal(1).position, checks(5)) == (Verdict.UNKNOWN, ())


def test_the_search_stops_within_its_memory():
    position, memory = deal(1).position, 1_000_000
    tracemalloc.start()
    try:
        finding = search(position, checks(50_000, memory=memory), reshuffles=False)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert finding.verdict == Verdict.UNKNOWN
    assert memory / 4 < peak < memory


@pytest.mark.parametrize(
    ("seed", "grade"), [(2, Difficulty.EASY), (4, Difficulty.MEDIUM), (5, Difficulty.HARD)]
)
def test_difficulty(seed, grade):
    assert difficulty(deal(seed).position) == grade
