import re

import pytest

from tests.support.finishes import before_finish, figures
from tests.support.games import play, send, start_game, won_line


def beats(response):
    found = re.findall(r'<dl data-moved="(\w*)"[^>]* data-score="(-?\d+)"', response.text)
    return [(card or None, int(score)) for card, score in found]


@pytest.mark.parametrize("slug", ["klondike", "freecell"])
def test_finish_and_its_retry_are_answered_with_each_moves_figures(player_client, player, slug):
    seed, actions, table = before_finish(slug)
    game = play(start_game(player, slug, seed), actions)
    expected = [(None, table.score)] + [(card, score) for card, score, _ in figures(table)]
    for _ in range(2):
        assert beats(send(player_client, game, "finish", seq=len(actions))) == expected
    assert expected[-1][1] == game.score


def test_no_other_answer_has_a_tally(player_client, player):
    line = won_line("klondike")
    game = start_game(player, seed=line.seed)
    assert beats(send(player_client, game, "finish")) == []
    assert beats(send(player_client, game, " ".join([*line.actions, "finish"]))) == []
    assert game.ending == "won"
