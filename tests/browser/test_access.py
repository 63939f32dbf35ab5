"""axe finds no WCAG 2.2 AA violation on any page, light or dark. Add new pages to the lists."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine import VARIANTS
from tests.browser.test_play import sign_up, start

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
VISITOR_PAGES = [
    "/",
    "/games/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/preferences/",
    "/admin/login/",
    "/fairness/",
    "/duels/",
    "/daily/",
    "/leaderboards/",
    "/competitions/",
    *(f"/{section}/{slug}/" for section in ("rules", "play") for slug in VARIANTS),
]
MEMBER_PAGES = ["/accounts/email/", "/accounts/password/change/", "/accounts/logout/"]


def violations(page):
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = Axe().run(page, options={"runOnly": TAGS, "resultTypes": ["violations"]})
        found += [
            f"{page.url} ({scheme}): {rule['id']} at {node['target']}"
            for rule in results.response["violations"]
            for node in rule["nodes"]
        ]
    return found


def violations_at(page, addresses):
    found = []
    for address in addresses:
        assert page.goto(address).ok, address
        found += violations(page)
    return found


def test_a_visitors_pages(page):
    assert violations_at(page, VISITOR_PAGES) == []


def test_a_members_pages(page):
    sign_up(page)
    assert violations_at(page, MEMBER_PAGES) == []


def test_an_error_page(page, console_errors):
    assert page.goto("/no-such-page/").status == 404
    assert violations(page) == []
    assert all("404" in error for error in console_errors)
    console_errors.clear()


@pytest.mark.parametrize("slug", VARIANTS)
def test_a_game_from_introduction_to_history(page, slug):
    page.goto("/accounts/preferences/")
    page.get_by_label("already seen").check()
    page.get_by_role("button", name="Save").click()
    page.goto("/")
    page.get_by_role("button", name=f"Play {VARIANTS[slug].name}").click()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_focused()
    found = violations(page)
    page.keyboard.press("Enter")
    expect(page.locator("#view")).to_be_visible()

    start(page, slug, "1")
    found += violations(page)
    page.locator("#end").click()
    found += violations(page)
    page.get_by_role("button", name="End game").click()
    expect(page.get_by_role("heading", name="Game ended")).to_be_visible()
    assert found + violations(page) + violations_at(page, ["/games/"]) == []
