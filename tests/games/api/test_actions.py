import pytest

from tests.support.games import Api, age, log_of, play, refusal, start_game, won_line


@pytest.fixture
def game(player):
    return start_game(player)


def test_a_game_can_be_won_and_the_winning_request_repeated(api, player, slug):
    line = won_line(slug)
    game = play(start_game(player, slug, line.seed), line.actions[:-20])
    request = (game, game.seq, " ".join(line.actions[-20:]))
    first, again = api.act(*request), api.act(*request)
    assert first.status_code == again.status_code == 200
    state = first.json()
    assert state == again.json()
    assert (state["status"], state["ending"], state["score"]) == ("finished", "won", line.score)
    assert (state["seq"], state["legal"]) == (len(line.actions), [])


@pytest.mark.parametrize(
    ("seq", "actions", "added"),
    [
        (0, "AS draw", []),
        (0, "AS", []),
        (1, "draw", []),
        (0, "AS draw undo", ["undo"]),
        (1, "draw draw", ["draw"]),
        (2, "draw", ["draw"]),
    ],
)
def test_accepted_actions_are_skipped_and_the_rest_played(api, game, seq, actions, added):
    api.act(game, 0, "AS draw")
    response = api.act(game, seq, actions)
    assert (response.status_code, response.json()["seq"]) == (200, 2 + len(added))
    assert log_of(game) == ["AS-f", "draw", *added]


@pytest.mark.parametrize(
    ("seq", "actions"), [(0, "AS-f"), (0, "draw"), (0, "AS undo"), (3, "draw"), (10**30, "draw")]
)
def test_any_other_seq_is_a_conflict(api, game, seq, actions):
    before = api.act(game, 0, "AS draw").json()
    response = api.act(game, seq, actions)
    assert refusal(response) == (409, "conflict")
    assert response.json()["game"] == before


@pytest.mark.parametrize(("seq", "actions"), [(2, "draw"), (2, "end"), (0, "AS-f end undo")])
def test_a_new_action_in_a_finished_game_is_a_conflict(api, game, seq, actions):
    before = api.act(game, 0, "AS-f end").json()
    response = api.act(game, seq, actions)
    assert refusal(response) == (409, "finished")
    assert response.json()["game"] == before


def test_a_retry_is_safe_after_the_clock_runs_out(api, player):
    game = age(play(start_game(player, time_limit=60), "AS-f"), 62)
    retry = api.act(game, 0, "AS-f")
    assert (retry.status_code, retry.json()["ending"]) == (200, "timeout")
    assert refusal(api.act(game, 1, "draw")) == (409, "finished")


@pytest.mark.parametrize("text", ["jump", "AS-t9", "reshuffle", "finish", "undo!"])
def test_an_unreadable_action_changes_nothing(api, game, text):
    assert refusal(api.act(game, 0, f"AS-f {text}")) == (400, "syntax")
    assert log_of(game) == []


def test_an_illegal_action_stops_the_list_and_keeps_those_before_it(api, game):
    for _attempt in range(2):
        response = api.act(game, 0, "AS-f reset draw")
        assert refusal(response) == (422, "illegal")
        assert response.json()["error"]["message"] == "The stock still has cards to draw."
        assert (response.json()["game"]["seq"], response.json()["game"]["score"]) == (1, 20)
        assert log_of(game) == ["AS-f"]


def test_a_list_holds_1_to_200_actions(api, game):
    assert refusal(api.act(game, 0, "")) == (400, "invalid")
    assert refusal(api.act(game, 0, "draw undo " * 100 + "draw")) == (400, "invalid")
    assert api.act(game, 0, "draw undo " * 100).json()["seq"] == 200


def test_programs_are_not_asked_to_confirm(api, game):
    assert api.act(game, 0, "draw " * 24 + "reset undo").json()["score"] == -100


def test_nobody_else_can_act(game, rival):
    assert refusal(Api(rival).act(game, 0, "draw")) == (404, "not_found")
    assert refusal(Api().act(game, 0, "draw")) == (401, "not_authenticated")
    assert log_of(game) == []


@pytest.mark.parametrize("kind", ["duel", "daily", "competition"])
def test_a_token_plays_ranked_only_where_the_site_allows(api, player, settings, kind):
    game = start_game(player, secret=True, kind=kind)
    assert refusal(api.act(game, 0, "draw")) == (403, "ranked_api_off")
    assert log_of(game) == []
    settings.RANKED_API = True
    assert api.act(game, 0, "draw").json()["seq"] == 1


def test_a_login_cookie_plays_ranked_but_needs_its_csrf_token(player, player_client):
    game = start_game(player, secret=True, kind="duel")
    browser = Api()
    browser.client.force_login(player)
    assert refusal(browser.act(game, 0, "draw")) == (403, "permission_denied")
    browser.client = player_client
    assert browser.act(game, 0, "draw").json()["seq"] == 1
