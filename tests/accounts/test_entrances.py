"""Log in and Sign up bring the reader back to the page that they were on."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.conf import settings

from tests.support.games import PASSWORD

LINK = re.compile(r'href="(/accounts/(?:login|signup)/[^"]*)"')
PREFERENCES = "/accounts/preferences/"
MISSING = "/games/00000000-0000-0000-0000-000000000000/"


def ways_back(response):
    """Where each of a page's links to Log in or Sign up leads afterwards."""
    queries = [urlsplit(html.unescape(link)).query for link in LINK.findall(response.text)]
    return {parse_qs(query).get("next", [None])[0] for query in queries}


@pytest.mark.parametrize(
    "page",
    [
        "/duels/",
        "/daily/",
        "/replays/?variant=freecell&sort=score",
        "/accounts/preferences/",
        MISSING,
    ],
)
def test_every_link_on_a_page_leads_back_to_it(client, db, page):
    assert ways_back(client.get(page)) == {page}


def test_the_page_survives_both_forms_and_a_wrong_password(client, player):
    page = "/replays/?variant=freecell&sort=score"
    for form in ("/accounts/signup/", "/accounts/login/"):
        assert ways_back(client.get(form, {"next": page})) == {page}
    fields = {"login": "player", "next": page}
    assert ways_back(client.post("/accounts/login/", fields | {"password": "no"})) == {page}
    assert client.post("/accounts/login/", fields | {"password": PASSWORD}).url == page


@pytest.mark.parametrize("back", ["", "/accounts/logout/", "/accounts/login/", "//example.com/"])
def test_nobody_is_led_out_again_or_off_the_site(client, db, back):
    assert ways_back(client.get("/accounts/login/", {"next": back})) == {None}


def test_nobody_is_led_back_to_an_address_that_answered_a_post(client, db):
    assert ways_back(client.post("/play/klondike/")) == {None}


@pytest.mark.parametrize("address", ["/accounts/tokens/abc/revoke/", "/accounts/tokens/revoke/"])
def test_a_button_pressed_while_logged_out_leads_back_to_no_post(client, db, address):
    assert client.post(address).url == "/accounts/login/"


def test_a_fragment_leads_back_to_the_page_that_holds_it(client, db):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/daily/"}
    assert ways_back(client.get("/duels/", headers=headers)) == {"/daily/"}


def test_no_template_makes_such_a_link_for_itself():
    by_hand = re.compile(r"""href="({% url .account_|{{ |/accounts/)(login|signup)""")
    templates = (settings.BASE_DIR / "templates").rglob("*.html")
    assert [path.name for path in templates if by_hand.search(path.read_text())] == []
