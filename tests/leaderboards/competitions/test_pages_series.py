from datetime import date

import pytest
from django.utils import timezone
from icalendar import Calendar

from leaderboards.competitions.models import Club
from tests.leaderboards.competitions.visiting import close, cup, league, play_round
from tests.support.games import pool_deal

pytestmark = pytest.mark.django_db


def test_the_season_table_starts_with_the_first_close(player, player_client, run_jobs):
    pool_deal(seed="1")
    series = league(is_active=False)
    week = cup(series=series)
    play_round(run_jobs, player, week, "AS-f end")
    assert "starts when the first week closes" in player_client.get(series.get_absolute_url()).text
    close(week)
    text = player_client.get(series.get_absolute_url()).text
    assert 'class="mine"' in text
    assert ">20</td>" in text
    assert week.get_absolute_url() in text


def test_a_reminder_asked_for_in_one_week_holds_for_the_series(player, player_client):
    series = league()
    player_client.post(f"{cup(series=series).get_absolute_url()}reminder/", {"remind": "on"})
    assert "Stop reminding me" in player_client.get(series.get_absolute_url()).text
    player_client.post(f"{series.get_absolute_url()}reminder/", {"remind": "off"})
    assert not player.reminders.exists()


def test_the_calendar_needs_no_login_and_keeps_names_as_text(client):
    series = league()
    name = "Aces; kings, é\nEND:VEVENT"
    week = cup(series=series, week=date(2030, 1, 7), name=name)
    cup(-200, -100, series=series, week=date(2030, 1, 14), cancelled_at=timezone.now())
    response = client.get(f"{series.get_absolute_url()}calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    event, cancelled = Calendar.from_ical(response.content).events
    assert event["summary"] == name
    assert event.start == week.opens_at.replace(microsecond=0)
    assert event.end == week.closes_at.replace(microsecond=0)
    assert event["url"] == f"http://testserver{week.get_absolute_url()}"
    assert cancelled["status"] == "CANCELLED"


def test_a_clubs_calendar_opens_only_at_the_address_that_members_see(player, player_client, client):
    club = Club.objects.create(name="Rooks")
    club.members.add(player)
    series = league(club=club)
    feed = player_client.get(series.get_absolute_url()).context["feed"]
    assert client.get(feed).status_code == 200
    assert client.get(feed + "é").status_code == 404
    assert client.get(feed.partition("?")[0]).status_code == 404
