import random

import pytest

from games.engine import VARIANTS, Game, IllegalActionError, play
from games.engine.cards import PACK, SUITS, rank, suit
from games.engine.game import Step
from games.engine.variants.freecell import Position

FREECELL = VARIANTS["freecell"]


def position(columns, cells=""):
    """Columns are parted by "/". Cards that are not named are on the foundations."""
    piles = [tuple(pile.split()) for pile in columns.split("/")]
    named = columns.replace("/", " ").split() + cells.split()
    heights = [min((rank(c) for c in named if suit(c) == s), default=14) - 1 for s in SUITS]
    assert sorted(named) == sorted(c for c in PACK if rank(c) > heights[SUITS.index(suit(c))])
    held = (*cells.split(), None, None, None, None)[:4]
    return Game(FREECELL, Step(Position((*piles, *[()] * 8)[:8], held, tuple(heights))))


def cramped():
    return position("KH QS JH TS / 9S KD / TH QD / JS / KS / JD QC / QH JC / TC", "KC TD 9H")


def roomy():
    return position("9S KH QS JH TS / TH QD / JS KS / KD / JD QC / QH JC / TC", "KC TD 9H")


def hints(game):
    return [str(hint) for hint in game.hints()]


@pytest.mark.parametrize(
    ("game", "action", "words"),
    [
        (cramped, "QS-t2", "That is 3 cards, and there is room to move only 2."),
        (cramped, "QS", "That is 3 cards, and there is room to move only 2."),
        (roomy, "QS-t8", "That is 3 cards, and there is room to move only 2."),
        (cramped, "KH", "That king is already at the bottom of a column."),
        (cramped, "9S", "The 9 of spades has other cards on it that are not in a run."),
        (cramped, "JH-c4", "A cell holds only one card."),
        (cramped, "TS-c1", "That cell is taken."),
        (cramped, "TS-f", "The 9 of spades has to go up first."),
        (cramped, "JH-f", "The jack of hearts has other cards on it."),
        (cramped, "TS-t4", "A black 10 needs a red jack."),
        (cramped, "TS-t1", "The 10 of spades is already in that column."),
        (cramped, "KC", "A king needs an empty column."),
        (cramped, "8S-c4", "Cards never leave a foundation."),
    ],
)
def test_a_refusal_says_why(game, action, words):
    with pytest.raises(IllegalActionError) as error:
        game().act(action)
    assert str(error.value) == words


def test_a_tap_with_nowhere_to_go_says_that_the_cells_are_full():
    game = play("freecell", seed="1", actions="6S 9C 2H 6H")
    with pytest.raises(IllegalActionError, match=r"^No cell is free\. A red 3 needs a black 4\.$"):
        game.act("3D")


def test_an_empty_column_doubles_the_room_for_a_run():
    game = roomy()
    assert (cramped().aids["room"], game.aids["room"]) == (2, 4)
    game.act("QS-t4")
    assert game.board["tableau"][3] == ["KD", "QS", "JH", "TS"]


@pytest.mark.parametrize("seed", ["0", "01", str(2**31)])
def test_only_a_plain_number_in_range_is_a_numbered_deal(seed):
    assert FREECELL.shuffle(seed) == VARIANTS["klondike"].shuffle(seed)


def test_finish_waits_until_every_card_can_go_up():
    game = position("KH QS / QD KD / KS")
    assert game.finishing_moves() == []
    game.act("KD-c1")
    for move in game.finishing_moves():
        game.act(move)
    assert (game.won, game.score) == (True, 620)


def test_a_hint_sends_up_a_card_that_nothing_needs():
    assert hints(play("freecell", seed="3")) == ["AH-f"]


def test_hints_dig_for_a_card_and_offer_only_one_of_the_empty_cells():
    found = hints(play("freecell", seed="1", actions="3D-c1"))
    assert found[0] == "2C-c2"
    assert not [hint for hint in found if hint.endswith(("c3", "c4")) or hint.startswith("3D-c")]


def test_following_hints_never_goes_round_and_often_wins():
    wins = 0
    for number in range(1, 11):
        game, met = play("freecell", seed=str(number)), set()
        while found := game.hints():
            assert game.position not in met
            met.add(game.position)
            game.act(found[0])
        wins += game.won
    assert wins >= 5


def only_goes_round(start):
    """Try every legal move, with none of the engine's short cuts."""
    found, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        if here.foundations != start.foundations:
            return False
        fresh = {FREECELL.play(here, move) for move in FREECELL.moves(here)} - found
        found |= fresh
        waiting += fresh
    return True


def test_a_game_that_is_called_stuck_never_gets_another_card_up():
    chance, stuck_with_moves = random.Random(1), 0
    for number in range(1, 101):
        game = play("freecell", seed=str(number))
        while game.action_count < 30 and not game.stuck():
            game.act(chance.choice(game.moves))
        if game.stuck():
            assert only_goes_round(game.position)
            assert game.hints() == []
            stuck_with_moves += bool(game.moves)
    assert stuck_with_moves >= 5
