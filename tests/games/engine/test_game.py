import pytest

from games.engine import (
    VARIANTS,
    IllegalActionError,
    InvalidDealError,
    UnreadableActionError,
    get_variant,
    play,
)
from tests.games.engine.cases import deal, won_cases


@pytest.mark.parametrize("slug", VARIANTS)
def test_the_ten_thousandth_action_counts_and_finishes_the_game(slug):
    game = play(slug, seed="1")
    move = game.moves[0]
    for _ in range(4_999):
        game.act(move)
        game.act("undo")
    game.act(move)
    assert not game.finished
    game.act("undo")
    assert (game.action_count, game.finished, game.won, game.legal) == (10_000, True, False, [])
    with pytest.raises(IllegalActionError, match="The game is over"):
        game.act("end")


@pytest.mark.parametrize("slug", VARIANTS)
def test_a_won_game_offers_nothing_more(slug):
    case = won_cases(slug)[0]
    game = deal(case)
    for action in case["actions"].split():
        game.act(action)
    assert (game.legal, game.hints(), game.finishing_moves(), game.stuck()) == ([], [], [], False)
    with pytest.raises(IllegalActionError, match="The game is over"):
        game.act("undo")


def test_undo_does_not_refund_a_reset_and_says_so_first():
    game = play("klondike", seed="1", actions="draw " * 24)
    assert game.undo_forfeits is None
    game.act("reset")
    assert game.undo_forfeits.points == 100
    game.act("undo")
    game.act("reset")
    assert game.score == -200


@pytest.mark.parametrize(
    ("text", "action"),
    [("10♥–T3", "TH-t3"), (" DRAW ", "draw"), ("a♠\ufe0f—F", "AS-f"), ("10d", "TD")],
)
def test_an_action_is_read_however_it_is_spelt(text, action):
    assert str(get_variant("klondike").read(text)) == action


@pytest.mark.parametrize("text", ["", "5H-", "5H-t8", "1H", "reshuffle", "draw-f", "5H-t1-t2"])
def test_other_text_is_unreadable_rather_than_illegal(text):
    with pytest.raises(UnreadableActionError):
        play("klondike", seed="1").act(text)


def test_an_unknown_variant_is_refused_with_the_choices():
    with pytest.raises(InvalidDealError, match=r"no variant 'poker'\. Choose from klondike, "):
        get_variant("poker")
