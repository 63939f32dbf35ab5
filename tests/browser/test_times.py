"""Times in the reader's zone."""

from playwright.sync_api import expect

from tests.browser.table import post
from tests.support.games import PASSWORD

SET_UP = f"""
from accounts.models import User

player = User.objects.create_user("kiwi", password={PASSWORD!r})
User.objects.filter(pk=player.pk).update(date_joined="2019-11-30T20:00Z")
"""
WIND_BACK = """
from games.models import Game
Game.objects.filter(player__username="kiwi").update(started_at="2020-12-25T14:30Z")
"""
FRAGMENT = '<time datetime="2020-12-25T14:30:00Z" data-local="date">25 Dec 2020 UTC</time>'


def test_pages_and_fragments_show_times_in_the_readers_zone(site, new_page):
    site.python(SET_UP)
    page = new_page(timezone_id="Pacific/Auckland")
    page.request.get("/accounts/login/")
    post(page, "/accounts/login/", login="kiwi", password=PASSWORD)
    post(page, "/daily/klondike/play/", introduced="1")
    site.python(WIND_BACK)

    page.goto("/games/")
    expect(page.locator("main time")).to_have_text("26 Dec 2020, 03:30")
    page.goto("/players/kiwi/")
    expect(page.get_by_text("Member since")).to_have_text("Member since December 2019")
    page.evaluate("html => htmx.swap('main', html, {swapStyle: 'innerHTML'})", FRAGMENT)
    expect(page.locator("main time")).to_have_text("26 Dec 2020")
