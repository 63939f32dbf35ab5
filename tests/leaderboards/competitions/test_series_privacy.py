"""What a series shows of a club's weeks, and whose keys open its calendar."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.signing import Signer
from django.test import Client
from icalendar import Calendar

from leaderboards import rebuilding
from leaderboards.competitions import calendar, selectors
from leaderboards.competitions.models import Series
from leaderboards.competitions.services import weekly
from tests.leaderboards.competitions import helpers as cups

pytestmark = pytest.mark.django_db


@pytest.fixture
def series(player, rival):
    return cups.make_series(club=cups.make_club(player, rival), is_active=False)


@pytest.fixture
def organiser():
    client = Client()
    client.force_login(cups.make_organiser())
    return client


def address(client, series):
    return client.get(series.get_absolute_url()).context["feed"]


def works(*addresses):
    return [{200: True, 404: False}[Client().get(each).status_code] for each in addresses]


def shared_address(series):
    """As release 0.1.0 gave it out, and as the upgrade leaves its series."""
    import_module("leaderboards.migrations.0004_calendar_keys").keep_shared_keys(apps, None)
    key = Signer(salt="competitions.calendar").signature(str(series.pk))
    return f"{series.get_absolute_url()}calendar.ics?key={key}"


def remove(organiser, club, name):
    form = {"name": club.name, "remove_members": name}
    assert organiser.post(f"/admin/leaderboards/club/{club.pk}/change/", form).status_code == 302


def play_week(series, player, day, **fields):
    week = cups.make_competition(series=series, week=date(2020, 1, day), **fields)
    cups.record(player, week, 100)
    cups.close(week)


def table(series):
    return [row.player.username for row in selectors.season_table(series)]


@pytest.mark.parametrize("to_a_club", [False, True])
def test_a_change_of_club_publishes_no_private_week(series, player, rival, to_a_club):
    club = series.club
    play_week(series, player, 6, club=club, name="Private")
    play_week(series, rival, 13, name="Public")

    def move_to(new):
        series.club = new
        series.save()
        weekly.replan(series)
        events = Calendar.from_ical(Client().get(calendar.path(series, rival)).content).events
        return table(series), sorted(event["summary"] for event in events)

    other = cups.make_club(rival, name="Larks") if to_a_club else None
    assert move_to(other) == (["rival"], ["Public"])
    assert move_to(club) == (["player", "rival"], ["Private", "Public"])


def test_an_upgrade_takes_private_weeks_out_of_a_public_table(series, player):
    play_week(series, player, 6, club=series.club)
    Series.objects.update(club=None)
    assert table(series) == ["player"]
    rebuilding.after_upgrade()
    assert table(series) == []


def test_a_key_stops_with_its_member(series, player, rival, organiser):
    own, other = (calendar.path(series, each) for each in (player, rival))
    assert works(own, other, address(organiser, series)) == [True, True, True]
    assert works(own.replace(f"={player.pk}.", f"={rival.pk}.")) == [False]
    remove(organiser, series.club, "player")
    assert works(own, other) == [False, True]
    rival.is_active = False
    rival.save()
    assert works(other) == [False]


def test_a_member_renews_their_own_key(series, player_client, rival):
    for _ in range(2):
        old = address(player_client, series)
        player_client.post(f"{series.get_absolute_url()}calendar/renew/")
        new = address(player_client, series)
        assert works(old, new, calendar.path(series, rival)) == [False, True, True]


def test_an_organiser_renews_every_key(series, player_client, organiser):
    old = address(player_client, series), shared_address(series)
    assert works(*old) == [True, True]
    organiser.post(f"/admin/leaderboards/club/{series.club_id}/renew-keys/")
    assert works(*old, address(player_client, series)) == [False, False, True]


def test_a_shared_key_lasts_until_a_member_is_removed(series, player, organiser):
    shared = shared_address(series)
    remove(organiser, series.club, "organiser")
    assert works(shared) == [True], "They were not a member."
    remove(organiser, series.club, "rival")
    assert works(shared) == [False]
    shared_address(series)
    player.clubs.clear()
    assert works(shared) == [False]


def test_a_shared_key_does_not_open_another_clubs_feed(series):
    shared = shared_address(series)
    Series.objects.update(club=cups.make_club(name="Larks"))
    assert works(shared) == [False]
