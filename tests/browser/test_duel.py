"""Two players meet in a duel, which the real worker decides."""

import re

from playwright.sync_api import expect

from tests.browser.test_access import violations, violations_at
from tests.browser.test_play import sign_up


def join(page):
    """Sign up, and return the new name."""
    sign_up(page)
    return re.search(r"player[0-9a-f]{8}", page.content())[0]


def find_an_opponent(page):
    page.goto("/duels/")
    page.get_by_role("button", name="Find an opponent").first.click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#view")).to_be_visible()


def end(page):
    page.locator("#end").click()
    page.get_by_role("button", name="End game").click()
    expect(page.get_by_role("heading", name="Game ended")).to_be_visible()


def test_a_duel_from_finding_an_opponent_to_comparing_the_games(new_page):
    host, guest = new_page(), new_page()
    names = [join(host), join(guest)]
    find_an_opponent(host)
    end(host)
    expect(host.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()
    find_an_opponent(guest)
    host.reload()
    expect(host.get_by_role("heading", name="Opponent found")).to_be_visible()
    assert names[1] not in host.content()
    assert names[0] not in guest.content()

    end(guest)
    for page, opponent in ((host, names[1]), (guest, names[0])):
        expect(page.get_by_role("heading", name="The duel is a tie")).to_be_visible()
        expect(page.get_by_role("link", name=f"{opponent}’s replay")).to_be_visible()
    assert violations(host) + violations_at(host, ["/duels/"]) == []
    guest.get_by_role("link", name="Compare the two games").click()
    expect(guest.locator("main")).to_contain_text(names[0])
