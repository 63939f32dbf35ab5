"""The player is told which moves did not count, and the page can preview Undo after a reload."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from tests.support.games import log_of, play, send, start_game, won_line


def test_a_conflict_names_only_the_moves_that_are_not_in_the_log(player, player_client):
    game = play(start_game(player), "draw draw")
    response = send(player_client, game, "draw AS undo undo redo", seq=0)
    assert response.context["notice"].endswith(
        "Not played: ace of spades, undo (2 times) and all that followed."
    )
    assert log_of(game) == ["draw", "draw"]


def test_the_result_names_the_moves_that_came_after_the_clock(player, player_client):
    game = play(start_game(player, time_limit=60), "draw")
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=5))
    response = send(player_client, game, "draw AS-f finish end", seq=0, htmx=False)
    assert (
        "Time ran out before your last moves arrived. "
        "These did not count: ace of spades to the foundation, finish."
    ) in player_client.get(response.url).text


@pytest.mark.parametrize("extra", [[], ["undo"]], ids=["a repeat", "a tap after the win"])
def test_nothing_is_said_where_nothing_was_lost(player, player_client, extra):
    line = won_line("freecell")
    game = play(start_game(player, "freecell", line.seed), line.actions)
    sent = " ".join([line.actions[-1], *extra])
    response = send(player_client, game, sent, seq=len(line.actions) - 1, htmx=False)
    assert not list(player_client.get(response.url).context["messages"])


def test_the_page_says_how_to_take_back_each_move_unless_a_frame_is_lost(player, player_client):
    game = play(start_game(player), "draw draw AH draw undo")
    draw = {"action": "draw", "dealt": 1}
    ace = {"action": "AH-f", "landed": "AH", "origin": "waste", "turned": False}
    trail = player_client.get(game.get_absolute_url()).context["trail"]
    assert trail == {"done": [draw, draw, ace], "undone": [{"action": "draw"}]}
    game.frames.filter(depth=1).delete()
    assert player_client.get(game.get_absolute_url()).context["trail"]["done"] == []
