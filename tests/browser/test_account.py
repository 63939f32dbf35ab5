import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_access import violations_at
from tests.support.games import PASSWORD

NAME = "W" * 30
SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from accounts.models import Notice
from tests.leaderboards.duels.support import finished_duel
from tests.support.games import make_player
player, rival = make_player("{NAME}"), make_player("{NAME.lower()[:-1]}x")
finished_duel(player, rival)
Notice.objects.bulk_create(Notice(user=player, key=n, text="News", path="/") for n in range(120))
"""


def test_a_member_with_a_long_name_looks_round_downloads_and_leaves(site, new_page):
    site.python(SET_UP)
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(NAME)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    menu = page.get_by_role("button", name="Account:")
    menu.click()
    page.get_by_role("link", name="Profile").click()
    expect(page.get_by_role("img", name="Klondike rating")).to_be_visible()
    for width in (1280, 1030, 375):
        page.set_viewport_size({"width": width, "height": 700})
        brand, button = page.locator(".brand").bounding_box(), menu.bounding_box()
        assert button["y"] < brand["y"] + brand["height"], f"The header wraps at {width} px."
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    assert violations_at(page, [page.url, "/accounts/data/"]) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all my data").click()
    assert "games.json" in zipfile.ZipFile(download.value.path()).namelist()

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
