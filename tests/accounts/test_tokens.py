from django.test import Client
from knox.models import AuthToken

from accounts.tokens import services

PAGE = "/accounts/tokens/"


def works(token):
    headers = {"Authorization": f"Token {token}"}
    return Client().get("/api/v1/games/", headers=headers).status_code == 200


def revoke(client, token):
    return client.post(f"{PAGE}{token[:15]}/revoke/")


def test_a_token_is_shown_once_and_works_until_revoked(player_client):
    made = player_client.post(PAGE, {"name": "<b>Laptop</b>"})
    token = made.context["new_token"]
    assert token in made.text
    assert "no-store" in made["Cache-Control"]
    later = player_client.get(PAGE).text
    assert "&lt;b&gt;Laptop" in later
    assert token not in later + str(AuthToken.objects.values().get())
    assert works(token)
    revoke(player_client, token)
    assert not works(token)


def test_a_token_needs_a_name_and_a_login(player_client):
    assert player_client.post(PAGE, {"name": " "}).context["form"].has_error("name")
    assert Client().post(PAGE, {"name": "Mine"}).url.startswith("/accounts/login/")
    assert not AuthToken.objects.exists()


def test_a_player_revokes_only_their_own(player_client, player, rival):
    mine, theirs = [services.issue(player), services.create(player, "A")], services.issue(rival)
    revoke(player_client, theirs)
    player_client.post(f"{PAGE}revoke/")
    assert [works(token) for token in (*mine, theirs)] == [False, False, True]


def test_named_tokens_are_bounded(player_client, player):
    for n in range(services.MAX_NAMED):
        services.create(player, f"Script {n}")
    assert "Revoke one" in player_client.post(PAGE, {"name": "One more"}).text
    assert AuthToken.objects.count() == services.MAX_NAMED


def test_a_script_that_asks_on_every_run_displaces_only_its_oldest_tokens(player):
    named = services.create(player, "Kept")
    issued = [services.issue(player) for _ in range(services.MAX_UNNAMED + 1)]
    assert AuthToken.objects.count() == services.MAX_UNNAMED + 1
    assert [works(token) for token in (named, *issued[:2], issued[-1])] == [True, False, True, True]
