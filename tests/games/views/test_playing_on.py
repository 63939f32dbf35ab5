"""Starting a practice game from a position of a replay."""

import pytest

from games import engine, selectors
from games.models import Game
from games.services import playing_on, verifying
from tests.support.games import log_of, make_deal, play, start_game, win_game, won_line

THROUGH_THE_STOCK = "draw " * 24


def play_on(client, game, move):
    response = client.post(f"/replays/{game.pk}/", {"move": move}, follow=True)
    return response, Game.objects.exclude(pk=game.pk).first()


def verification(game):
    verifying.verify(game.pk)
    game.refresh_from_db()
    return game.verification


def test_a_guest_plays_on_untimed_and_can_undo_the_kept_moves(client, rival):
    watched = play(start_game(rival, time_limit=60), "draw undo AS-f draw draw end")
    response, game = play_on(client, watched, 4)
    assert response.redirect_chain == [(game.get_absolute_url(), 302)]
    assert response.status_code == 200
    assert game.player != rival
    assert (game.kind, game.time_limit, game.head_start, game.score) == ("practice", None, 2, 20)
    assert log_of(game) == ["AS-f", "draw"]
    assert play(game, "undo undo end").score == 0
    assert verification(game) == "verified"


def test_a_reset_that_was_undone_is_still_paid_for(player_client, rival):
    actions = f"AS-f undo {THROUGH_THE_STOCK} reset draw undo undo reset end"
    watched = play(start_game(rival), actions)
    _, game = play_on(player_client, watched, watched.seq)
    assert log_of(game) == f"{THROUGH_THE_STOCK} reset undo reset".split()
    assert game.score == watched.score == -200
    assert not game.is_finished


def test_the_last_move_can_be_played_again_for_a_verified_win(player_client, rival, slug):
    watched = win_game(rival, slug)
    _, game = play_on(player_client, watched, watched.seq - 1)
    assert play(game, won_line(slug).actions[-1:]).score == watched.score
    assert verification(game) == "verified"


def test_the_deal_itself_gives_no_head_start(player_client, rival):
    _, game = play_on(player_client, play(start_game(rival), "AS-f end"), 0)
    assert (game.seq, game.head_start) == (0, 0)


def test_a_won_position_starts_nothing(client, rival):
    watched = win_game(rival)
    response, game = play_on(client, watched, watched.seq)
    assert "The game is over at that move" in response.text
    assert game is None


@pytest.mark.parametrize("move", ["3", "-1", "one", "", "9" * 5000])
def test_a_move_that_is_not_there_starts_nothing(client, rival, move):
    response, game = play_on(client, play(start_game(rival), "AS-f end"), move)
    assert "no such move" in response.text
    assert game is None


@pytest.mark.parametrize("header", ['[Seed "1"]', '[Deck "{deck}"]'])
def test_a_replay_is_never_matched_to_a_secret_deal(player_client, player, header):
    secret = make_deal(secret=True)
    text = f'[Variant "klondike"]\n{header.format(deck=secret.deck)}\nAS draw'
    replay = engine.read_replay(text.encode())
    game = play(playing_on.play_on(player, replay, playing_on.line_to(replay, 1)), "end")
    secret.refresh_from_db()
    assert secret.is_secret
    assert game.deal != secret
    assert verification(game) == "verified"
    assert engine.check_replay(engine.read_replay(selectors.replay_file(game).encode())).score == 20
    for address in (game.get_absolute_url(), f"/replays/{game.pk}/"):
        assert player_client.get(address).status_code == 200
