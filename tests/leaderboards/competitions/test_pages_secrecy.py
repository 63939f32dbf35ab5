"""What no page or route may give away, and what none may take for markup."""

import re

import pytest
from django.test import Client

from leaderboards.competitions import calendar
from leaderboards.competitions.models import Club
from tests.leaderboards.competitions.visiting import HTMX, close, cup, league, play_round
from tests.support.games import pool_deal

pytestmark = pytest.mark.django_db

MARKUP = '"><script>alert(1)</script>'


def pages(client, competition, game):
    page, result = competition.get_absolute_url(), game.get_absolute_url()
    addresses = ["/competitions/", page, competition.series.get_absolute_url(), result]
    responses = [client.get(address) for address in addresses]
    poll = HTMX | {"X-Stage": responses[1].context["stage"]}
    responses += [client.get(address, headers=poll) for address in (page, f"{result}contest/")]
    return "".join(response.text for response in responses)


def data(client, competition, game):
    page, result = competition.get_absolute_url(), game.get_absolute_url()
    routes = ["/competitions/", page, f"{page}standings/", result, f"{result}replay/"]
    responses = [client.get(f"/api/v1{route}") for route in routes]
    responses.append(client.get(calendar.path(competition.series)))
    return "".join(response.text for response in responses)


@pytest.mark.parametrize("viewer", ["player", "rival", "visitor", "staff"])
def test_a_deal_is_secret_until_the_close(viewer, slug, player, rival, admin_user, run_jobs):
    deal = pool_deal(slug, par=98765)
    competition = cup(variant_slug=slug, series=league(is_active=False))
    game = play_round(run_jobs, player, competition)
    client = Client()
    if user := {"player": player, "rival": rival, "staff": admin_user}.get(viewer):
        client.force_login(user)

    def leaks():
        text = pages(client, competition, game) + data(client, competition, game)
        return deal.seed in text, bool(re.search(r"98,765|:98765\b", text))

    assert leaks() == (False, False)
    assert client.get(game.get_absolute_url()).status_code == (200 if user == player else 404)
    close(competition)
    assert leaks() == (True, True)


def test_names_with_markup_stay_text(player, player_client, client, run_jobs):
    club = Club.objects.create(name=MARKUP)
    link = club.get_invitation_url()
    text = client.get(link).text + player_client.post(link, follow=True).text
    competition = cup(name=MARKUP, club=club, series=league(name=MARKUP, club=club))
    game = play_round(run_jobs, player, competition)
    text += pages(player_client, competition, game)
    close(competition)
    text += pages(player_client, competition, game)
    assert "<script>alert" not in text
    assert "&lt;script&gt;alert" in text
