"""What a player who keeps their practice private sees of it."""

import pytest
from django.test import Client

from accounts.models import User
from tests.games.views.test_browsing import finished
from tests.support.games import make_deal, play, start_game

pytestmark = pytest.mark.django_db

DEAL = "/deals/klondike/1/"


@pytest.fixture(autouse=True)
def private(player):
    User.objects.filter(pk=player.pk).update(private_practice=True)


def test_a_deal_shows_a_private_result_to_its_player_and_moves_no_rank(
    player, player_client, rival
):
    deal = make_deal()
    best, worse = (finished(player, deal, score=score) for score in (90, 10))
    alone = player_client.get(DEAL).text
    assert "No results yet" not in alone
    assert alone.count("Only you see this") == 2

    public = finished(rival, deal, score=50)
    page = player_client.get(DEAL)
    assert [(game, game.rank) for game in page.context["page"]] == [(public, 1)]
    assert f"/replays/{best.pk}/compare/{public.pk}/" in page.text
    against = {"against": worse.pk}
    assert f"/replays/{worse.pk}/compare/{public.pk}/" in player_client.get(DEAL, against).text

    others = Client()
    assert "Only you" not in others.get(DEAL, against).text
    others.force_login(rival)
    seen = others.get(DEAL, against).context
    assert (seen["private"], seen["chosen"], seen["benchmark"]) == ([], None, public)


def test_a_private_replay_says_that_others_cannot_open_it(player, player_client, rival):
    own, other = (play(start_game(each), "draw end").pk for each in (player, rival))
    for path, is_private in [(own, True), (f"{other}/compare/{own}", True), (other, False)]:
        address = f"/replays/{path}/"
        assert ("nobody else can open this link" in player_client.get(address).text) == is_private
        assert Client().get(address).status_code == (404 if is_private else 200)
