import pytest

from accounts.models import User
from games.models import Deal, Game
from tests.support.games import start_game

pytestmark = pytest.mark.django_db


def test_a_first_timer_is_introduced_before_anything_exists(client, slug):
    page = client.post(f"/play/{slug}/", {"timed": "on", "seed": "7"}).text
    for name, value in (("timed", "on"), ("seed", "7"), ("introduced", "1")):
        assert f'<input type="hidden" name="{name}" value="{value}">' in page
    assert not any(model.objects.exists() for model in (User, Deal, Game))


def test_each_variant_is_introduced_until_it_has_been_played(player, player_client):
    start_game(player, "klondike")
    assert player_client.post("/play/klondike/").status_code == 302
    assert "Addiction in three points" in player_client.post("/play/addiction/").text


def test_the_options_page_shows_the_points_to_a_first_timer_only(player, player_client, slug):
    assert 'class="points"' in player_client.get(f"/play/{slug}/").text
    start_game(player, slug)
    assert 'class="points"' not in player_client.get(f"/play/{slug}/").text


def test_fields_are_passed_on_as_text(client):
    page = client.post("/play/klondike/", {"note": ['"><b>', "second"]}).text
    assert 'name="note" value="&quot;&gt;&lt;b&gt;"' in page
    assert 'name="note" value="second"' in page
