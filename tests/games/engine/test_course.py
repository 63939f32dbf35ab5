from random import Random

import pytest

from games import engine
from games.engine.actions import UNDO
from games.engine.course import Course


def course_of(slug, actions):
    variant = engine.get_variant(slug)
    log = tuple(engine.TimedAction(variant.read(str(action))) for action in actions)
    return Course.of(engine.Replay(variant, "1", variant.shuffle("1"), log))


@pytest.mark.parametrize("seed", range(3))
def test_a_course_agrees_with_the_engine_on_a_log_full_of_undos(slug, seed):
    dice, table, log = Random(seed), engine.play(slug, seed="1"), []
    while len(log) < 150 and table.legal:
        undo = table.can_undo and (dice.random() < 0.3 or not table.moves)
        log.append(table.act(UNDO if undo else dice.choice(table.moves)))
    course = course_of(slug, log)

    assert course.positions == tuple(step.position for step in [*table.stack, table.step])
    stood = engine.play(slug, seed="1", actions=[move.action for move in course.moves])
    assert stood.position == table.position
    again = engine.play(slug, seed="1", actions=course.line())
    assert (again.position, again.score) == (table.position, table.score)
    assert course.last.score == table.score


def test_the_line_keeps_only_the_undone_moves_that_led_to_a_fee():
    to_a_fee = ["draw"] * 24 + ["reset", "undo", "undo"]
    course = course_of("klondike", ["AS", "undo", *to_a_fee, "draw", "undo", "end"])
    assert list(map(str, course.line())) == to_a_fee
