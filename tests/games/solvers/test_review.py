from itertools import pairwise

import pytest

from games import engine
from games.engine.course import Course
from games.solvers import Solution, Verdict, review, review_points, solve
from games.solvers.review import Findings, Outcome
from tests.support.blunders import BLUNDERS, counted_budget, lost_game, skip_improving
from tests.support.games import won_line


def course_of(slug, seed, actions):
    variant, game = engine.VARIANTS[slug], engine.play(slug, seed=seed)
    actions = actions.split() if isinstance(actions, str) else actions
    log = tuple(engine.TimedAction(game.act(action)) for action in actions)
    return Course.of(engine.Replay(variant, seed, variant.shuffle(seed), log))


def conclude(course):
    return list(review.investigate(course, Findings(par_sought=True), counted_budget))[-1]


def played_out(replay):
    actions = [timed.action for timed in replay.actions]
    return engine.play(replay.variant.slug, seed=replay.seed, actions=actions)


def test_it_names_the_fatal_move_by_the_log_and_wins_in_its_place(slug):
    seed, log, number = lost_game(slug)
    course = course_of(slug, seed, log)
    findings = conclude(course)
    assert findings.outcome(course) == Outcome.FATAL_MOVE
    fatal = course.moves[findings.safe]
    assert (fatal.number, fatal.action) == (number, engine.Action.of(BLUNDERS[slug].fatal))
    branch, starts = course.branch(findings.safe, findings.winning_moves)
    assert starts == number
    assert branch.actions[: number - 1] == course.replay.actions[: number - 1]
    assert played_out(branch).won


def test_a_losing_move_that_was_undone_is_ignored(slug):
    seed, sound, fatal = BLUNDERS[slug]
    course = course_of(slug, seed, f"{sound} {fatal} undo end")
    findings = conclude(course)
    assert findings.outcome(course) == Outcome.STILL_WINNABLE
    assert played_out(course.branch(findings.safe, findings.winning_moves)[0]).won


def test_a_won_game_gets_only_a_par(slug, monkeypatch):
    skip_improving(monkeypatch)
    course = course_of(slug, *won_line(slug)[:2])
    [findings] = review.investigate(course, Findings(), counted_budget)
    assert findings.outcome(course) == Outcome.WON
    assert findings.par > 0


def test_a_deal_that_was_never_winnable():
    course = course_of("klondike", "2", "draw draw end")
    assert conclude(course).outcome(course) == Outcome.NEVER_WINNABLE


@pytest.mark.parametrize("fog", [range(0), range(3, 4), range(10, 16), range(13, 19), range(99)])
def test_undecided_positions_widen_the_range_and_prove_nothing(fog, monkeypatch):
    course = course_of("klondike", *lost_game("klondike")[:2])

    def foggy(game, budget):
        if course.positions.index(game.position) in fog:
            return Solution(Verdict.UNKNOWN, 0)
        return solve(game, budget)

    monkeypatch.setattr(review, "solve", foggy)
    findings = conclude(course)
    clear = [index for index in range(len(course.positions)) if index not in fog]
    assert findings.lost == min((index for index in clear if index > 15), default=None)
    if clear:
        assert max(index for index in clear if index <= 15) <= findings.safe <= 15
    else:
        assert findings.safe is None
    assert findings.seconds < review.SECONDS + 0.1
    if 16 in fog:
        assert findings.outcome(course) == Outcome.UNKNOWN


def test_broken_streaks_cost_what_the_rules_say():
    course = course_of("klondike", *won_line("klondike")[:2])
    breaks = review_points.breaks(course)
    assert len(breaks) > 1
    lengths = [each.length for each in breaks] + [course.positions[-1].streak]
    assert sum(lengths) == 52
    assert [each.cost for each in breaks] == [5 * a * b for a, b in pairwise(lengths)]
    assert all(each.move.action.target.startswith("t") for each in breaks)
    unbroken = 5 * sum(range(52))
    assert review_points.cost_of_all_breaks(course) == unbroken - course.positions[-1].streak_points


def test_an_undone_reset_is_still_charged():
    course = course_of("klondike", "1", "draw " * 24 + "reset undo reset")
    assert review_points.fees(course) == [("Stock resets", [25, 27], 200, 1)]


def test_reshuffles_cost_their_bonus_only_in_a_win():
    seed, sound, _ = BLUNDERS["addiction"]
    rest = solve(engine.play("addiction", seed=seed, actions=sound), counted_budget(600)).line
    won = course_of("addiction", seed, [*sound.split(), *rest])
    charge = review_points.reshuffles(won)
    assert {str(won.replay.actions[n - 1].action) for n in charge.numbers} == {"reshuffle"}
    assert charge.cost == 100 * len(charge.numbers) == 880 - won.last.score
    assert review_points.reshuffles(course_of("addiction", "1", "reshuffle end")) is None
