import pytest

from games.models import Game
from games.services import dealing
from tests.support.games import play, start_game


def test_staff_see_a_revealed_deal_and_its_log(admin_client, player):
    game = play(start_game(player, seed="1"), "AS-f end")
    assert game.deal.deck in admin_client.get(f"/admin/games/deal/{game.deal_id}/change/").text
    assert "AS-f" in admin_client.get(f"/admin/games/game/{game.pk}/change/").text
    found = admin_client.get("/admin/games/game/?q=PLAYER&ending__exact=ended")
    assert list(found.context["cl"].result_list) == [game]


def test_neither_the_log_nor_a_rejection_of_a_secret_deal_is_shown(admin_client, player):
    game = play(start_game(player, secret=True, kind="daily"), "AS-f end")
    Game.objects.update(verification="rejected", rejection="Action 1, AS-f: its time is wrong.")
    response = admin_client.get(f"/admin/games/game/{game.pk}/change/")
    assert response.status_code == 200
    assert "AS-f" not in response.text


def test_nothing_can_be_added_changed_or_deleted(admin_client, player):
    game = start_game(player)
    for model, pk in (("game", game.pk), ("deal", game.deal_id)):
        for page in ("add", f"{pk}/change", f"{pk}/delete"):
            assert admin_client.post(f"/admin/games/{model}/{page}/").status_code == 403


@pytest.mark.parametrize(
    "query",
    [
        "games/deal/?seed__startswith=1",
        "games/deal/?deck__startswith=AS",
        "games/game/?deal__seed__startswith=1",
        "games/game/?state__icontains=AS",
        "games/game/?moves__action=AS-f",
        "accounts/user/?games__deal__seed__startswith=1",
        "accounts/user/?games__state__icontains=AS",
    ],
)
def test_filters_cannot_spell_out_a_secret(admin_client, query):
    assert admin_client.get(f"/admin/{query}").status_code == 400


def test_a_duel_is_not_listed_until_it_is_over(admin_client, rival):
    game = start_game(rival, secret=True, kind="duel")
    assert str(game.pk) not in admin_client.get("/admin/games/game/").text
    dealing.reveal(game.deal)
    assert str(game.pk) in admin_client.get("/admin/games/game/").text
