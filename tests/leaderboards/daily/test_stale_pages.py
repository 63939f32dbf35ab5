"""Pages that were left open while the standings moved, or the day ended."""

import re

import pytest

from games.models import Game
from leaderboards.daily import services
from tests.leaderboards.daily.test_daily import HTMX, KLONDIKE, finish, utc
from tests.support.games import pool_deal

PLAY = "/daily/klondike/play/"
DAY = "/daily/klondike/2026-06-10/"


@pytest.fixture(autouse=True)
def before_midnight(db, stop_time):
    stop_time(utc("2026-06-10 23:50"))
    pool_deal(seed="1")


def hidden_fields(response):
    found = re.findall(r'type="hidden" name="(day|introduced)" value="([^"]*)"', response.text)
    return dict(found)


@pytest.mark.parametrize("source", ["/daily/", DAY, "introduction"])
def test_yesterdays_button_leaves_todays_attempt(player_client, stop_time, source):
    fields = hidden_fields(player_client.get("/daily/"))
    page = (
        player_client.post(PLAY, fields) if source == "introduction" else player_client.get(source)
    )
    fields = hidden_fields(page)
    assert fields["day"] == "2026-06-10"
    stop_time(utc("2026-06-11 00:01"))
    landed = player_client.post(PLAY, fields, follow=True)
    assert "no game was started" in landed.text
    assert not Game.objects.exists()
    player_client.post(PLAY, hidden_fields(landed) | {"introduced": 1})
    assert str(Game.objects.get().deal.daily.day) == "2026-06-11"


def test_a_day_that_is_not_one_starts_nothing(player_client):
    landed = player_client.post(PLAY, {"day": "2026-02-30", "introduced": 1}, follow=True)
    assert "That is not a day" in landed.text
    assert not Game.objects.exists()


def test_a_poll_brings_the_rank_and_the_seed_too(player, player_client, rival, stop_time):
    finish(services.enter(player, KLONDIKE))
    first = player_client.get(DAY, headers=HTMX).text
    assert "stand <strong>1st" in first
    assert "seed stays secret" in first
    finish(services.enter(rival, KLONDIKE), "AS-f end")
    assert "stand <strong>2nd" in player_client.get(DAY, headers=HTMX).text
    stop_time(utc("2026-06-11 00:01"))
    last = player_client.get(DAY, headers=HTMX).text
    assert "came <strong>2nd" in last
    assert "printf %s 1 |" in last
    assert "seed stays secret" not in last
    assert "hx-trigger" not in last
