import pytest
from knox.models import AuthToken

from tests.support.games import PASSWORD, Api, refusal, start_game


def ask(username="player", password=PASSWORD):
    return Api().post("auth/token/", username=username, password=password)


@pytest.mark.parametrize("username", ["player", "PLAYER"])
def test_a_token_identifies_its_player_and_is_stored_only_as_a_hash(client, player, username):
    game = start_game(player)
    token = ask(username).json()["token"]
    games = client.get("/api/v1/games/", headers={"Authorization": f"Token {token}"}).json()
    assert [each["id"] for each in games["results"]] == [str(game.pk)]
    assert token not in str(AuthToken.objects.values().get())


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(player):
    assert refusal(ask(password="wrong")) == (400, "wrong_credentials")
    assert ask("nobody").json() == ask(password="wrong").json()
    assert not AuthToken.objects.exists()


def test_a_deactivated_player_loses_the_api(api, player):
    player.is_active = False
    player.save()
    assert refusal(api.get("games/")) == (401, "authentication_failed")
    assert refusal(ask()) == (400, "wrong_credentials")


def test_guessing_passwords_is_throttled(player):
    for _ in range(12):
        ask(password="wrong")
    assert refusal(ask()) == (429, "throttled")


def test_a_client_with_no_known_address_gets_a_token(client, player):
    credentials = {"username": "player", "password": PASSWORD}
    assert "token" in client.post("/api/v1/auth/token/", credentials, REMOTE_ADDR="").json()
