"""Two players meet in a duel, which the real worker decides."""

import re

from playwright.sync_api import expect

from tests.browser.table import PHONE
from tests.browser.test_access import violations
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
    expect(page.locator("#breakdown")).to_contain_text("Ended")


def test_a_duel_from_finding_an_opponent_to_comparing_the_games(new_page):
    host, guest = new_page(**PHONE), new_page()
    names = [join(host), join(guest)]
    # Its clock can then be wound on to the next poll, to save the wait.
    host.clock.install()
    find_an_opponent(host)
    end(host)
    expect(host.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()
    proof = host.locator("#verification pre")
    expect(proof).to_be_hidden()
    host.get_by_text("Verified", exact=True).tap()
    expect(proof).not_to_contain_text("sha256sum")
    find_an_opponent(guest)
    host.clock.fast_forward(10_000)
    expect(host.get_by_role("heading", name="Waiting for the result")).to_be_visible()
    assert names[1] not in host.content()
    assert names[0] not in guest.content()
    watcher = host.context.new_page()
    watcher.goto(host.get_by_role("link", name="Rated duel").get_attribute("href"))
    watcher.get_by_text("Sealed").tap()

    end(guest)
    for page, opponent in ((host, names[1]), (watcher, names[1]), (guest, names[0])):
        expect(page.get_by_role("heading", name="The duel is a tie")).to_be_visible()
        expect(page.get_by_role("link", name=f"{opponent}’s replay")).to_be_visible()
        expect(page.locator("[hx-get]")).to_have_count(0)
    for page in (host, watcher):
        expect(page.get_by_text("sha256sum")).to_be_visible()
    expect(guest.get_by_text("sha256sum")).to_be_hidden()
    assert violations(host) == []
    guest.get_by_role("link", name="Compare the two games").click()
    expect(guest.locator("main")).to_contain_text(names[0])
