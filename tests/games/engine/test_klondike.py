import pytest
from hypothesis import given, settings

from games.engine import IllegalActionError, play
from tests.games.engine.strategies import games

# Seed 1 shows AS 6D 4C JD KH 8D 4H, and its stock starts 5C AH 5H 9C.


def refusal(game, action):
    with pytest.raises(IllegalActionError) as error:
        game.act(action)
    return str(error.value)


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        ("draw draw draw", "5H-t2", "A red 5 needs a black 6."),
        ("", "4C-t2", "A black 4 needs a red 5."),
        ("", "JD", "A red jack needs a black queen."),
        ("", "AS-t2", "A black ace needs a red 2."),
        ("", "KH-t2", "A king needs an empty column."),
        ("AS-f", "JD-t1", "Only a king can start an empty column."),
        ("AS-f KH-t1", "KH-t1", "The king of hearts is already in that column."),
        ("AS-f KH-t1", "KH", "That king is already at the bottom of a column."),
        ("", "4H-f", "The ace of hearts has to go up first."),
        ("AS-f", "AS-f", "The ace of spades is already on its foundation."),
        ("draw 5C-t2", "6D-f", "The 6 of diamonds has other cards on it."),
        ("draw 5C-t2", "5C", "The 5 of clubs has nowhere else to go."),
        ("draw draw", "5C-t2", "Only the top card of the waste can move."),
        ("", "AH-f", "That card is not face up."),
        ("", "reset", "The stock still has cards to draw."),
        ("draw " * 24, "draw", "The stock is empty. Reset it to go through the waste again."),
        ("", "undo", "There is nothing to undo."),
        ("end", "draw", "The game is over."),
    ],
)
def test_a_refusal_says_why(before, action, words):
    assert refusal(play("klondike", seed="1", actions=before), action) == words


@settings(max_examples=25)
@given(games("klondike").filter(lambda game: not game.finished))
def test_every_hidden_card_gets_the_same_refusal(game):
    hidden = [card for pile in (*game.position.down, game.position.stock) for card in pile]
    for card in hidden:
        for action in (card, *(f"{card}-{place}" for place in game.variant.places)):
            assert refusal(game, action) == "That card is not face up."


@settings(max_examples=25)
@given(games("klondike"))
def test_neither_the_board_nor_the_legal_moves_name_a_hidden_card(game):
    hidden = [card for pile in (*game.position.down, game.position.stock) for card in pile]
    assert [card for card in hidden if card in repr([game.board, game.legal])] == []
    assert {card for card in hidden if card in repr(game.aids)} <= game.seen


def test_the_score_is_broken_down_by_kind():
    game = play("klondike", seed="1", actions="AS-f draw draw AH-f KH-t1" + " draw" * 22 + " reset")
    assert game.points == {
        "Cards to the foundations": 40,
        "Streak bonus": 5,
        "Cards placed on columns": 10,
        "Cards turned up": 10,
        "Stock resets": -100,
    }
