import pytest
from hypothesis import given, settings

from games.engine import IllegalActionError, play
from tests.games.engine.strategies import games

# An ace marks a gap.
OPEN = """
    AC 3C 4C 5C 6C 7C 8C 9C TC JC QC 2C 5H
    2D 3D 4D AD 6D 7D 8D 9D TD JD QD KD 5D
    2H 3H 4H 6H 7H 8H 9H TH JH QH KH AH AS
    2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS KC
"""
STUCK = """
    3C 2C 4C 5C 6C 7C 8C 9C TC JC QC KC AC
    2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD
    2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH
    2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS
"""


def hints(game):
    return [str(hint) for hint in game.hints()]


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        ("", "3C-r1c1", "Only a 2 can start a row."),
        ("", "6D-r2c4", "That gap takes the 5 of diamonds."),
        ("", "KC-r3c12", "A gap after a king takes nothing."),
        ("", "KC-r3c13", "A gap after another gap takes nothing."),
        ("", "5D-r1c2", "A card can only move into a gap."),
        ("", "AS", "The aces are out of play."),
        ("", "9S", "The 9 of spades needs a gap to the right of the 8 of spades."),
        ("", "6H", "The 6 of hearts follows the 5 of hearts, which is at the end of a row."),
        ("2C", "2D", "A 2 needs a gap at the start of a row."),
        ("reshuffle " * 3, "reshuffle", "All three reshuffles are used."),
    ],
)
def test_a_refusal_says_why(before, action, words):
    game = play("addiction", deck=OPEN, actions=before)
    with pytest.raises(IllegalActionError) as error:
        game.act(action)
    assert str(error.value) == words


def test_hints_put_the_longer_run_first_and_leave_out_hopping_twos():
    game = play("addiction", deck=OPEN)
    assert "2S-r1c1" in game.legal
    assert hints(game) == ["2C-r1c1", "5D-r2c4"]
    assert not game.stuck()


def test_a_stuck_board_stays_open_and_hints_a_reshuffle():
    game = play("addiction", deck=STUCK)
    assert (game.stuck(), game.finished, hints(game)) == (True, False, ["reshuffle"])


def test_a_stuck_board_with_no_reshuffle_left_has_no_hint_but_can_be_undone():
    game = play("addiction", seed="1", actions="reshuffle " * 3)
    for _ in range(500):
        if game.hints():
            game.act(game.hints()[0])
    assert (game.stuck(), game.finished, game.legal) == (True, False, ["undo"])


@settings(max_examples=40)
@given(games("addiction").filter(lambda game: not game.finished))
def test_a_slide_is_hinted_exactly_when_the_board_is_not_stuck(game):
    assert any(hint.target for hint in game.hints()) == (not game.stuck())
    assert any(move.target for move in game.moves) == (not game.stuck())


def test_the_same_runs_always_reshuffle_the_same_way():
    at_once = play("addiction", deck=OPEN, actions="reshuffle")
    after_undo = play("addiction", deck=OPEN, actions="reshuffle reshuffle undo undo reshuffle")
    after_a_hop = play("addiction", deck=OPEN, actions="2S-r1c1 2S-r4c1 reshuffle")
    assert at_once.board == after_undo.board == after_a_hop.board
    assert [len(row["run"]) for row in at_once.aids["rows"]] == [0, 3, 3, 12]


def test_aids_say_what_each_gap_takes():
    rows = play("addiction", deck=OPEN).aids["rows"]
    wanted = {gap["place"]: gap["wants"] for row in rows for gap in row["gaps"]}
    assert wanted == {"r1c1": ("2C", "2D", "2H", "2S"), "r2c4": ("5D",), "r3c12": (), "r3c13": ()}
