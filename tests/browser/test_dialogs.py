"""Nothing happens by accident: not under a dialog, from the menu, or in half a typed line."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, card, deal, expect_seq, sit, spot
from tests.browser.test_play import sign_up


@pytest.mark.parametrize("how", ["finger", "mouse"])
def test_a_press_on_the_dimmed_area_only_closes_the_dialog(new_page, how):
    page = new_page(**PHONE if how == "finger" else {})
    press = page.touchscreen.tap if how == "finger" else page.mouse.click
    sit(page, after=["draw"])
    under = spot(page.locator("#undo"))
    page.locator("#end").click()
    press(*under)
    expect(page.locator("#confirm-end")).to_be_hidden()
    card(page, "AS").click()
    expect_seq(page, 2)
    expect(page.locator("#view")).to_have_attribute("data-depth", "2")


def test_without_scripts_the_dimmed_area_does_nothing(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(deal(page, after=["draw"]))
    under = spot(page.locator("#undo"))
    page.locator("#end").click()
    page.mouse.click(*under)
    page.get_by_role("button", name="Keep playing").click()
    expect_seq(page, 1)


def test_the_phones_menu_asks_before_it_ends_a_game_and_keeps_keys_out_of_the_way(new_page):
    page = new_page(**PHONE)
    sit(page, after=["draw"])
    address, menu = page.url, page.locator("#menu")
    for name in ("Restart", "New deal"):
        page.locator("#open-menu").tap()
        menu.get_by_role("button", name=name).tap()
        expect(menu).to_be_hidden()
        page.get_by_role("button", name="Keep playing").tap()
    assert page.url == address

    page.locator("#open-menu").tap()
    expect(menu.get_by_role("button", name="Type a move")).to_have_count(0)
    menu.get_by_text("Keys and typed moves").tap()
    menu.get_by_role("button", name="Type a move").tap()
    expect(menu).to_be_hidden()
    box = page.get_by_role("textbox", name="Move")
    box.fill("A♠ - f, fold")
    box.press("Enter")
    expect(page.locator("#typed-error")).to_contain_text("“fold” is not a move")
    expect(box).to_have_value("A♠ - f, fold")
    box.fill("A♠ – F, draw")
    box.press("Enter")
    expect_seq(page, 3)
    expect(page.locator("#score")).to_have_text("20")
    page.get_by_role("button", name="Close").tap()

    page.locator("#open-menu").tap()
    menu.get_by_role("button", name="Restart").tap()
    page.get_by_role("button", name="Restart").tap()
    expect_seq(page, 0)


def test_new_deal_takes_no_double_tap_for_a_yes_and_outlasts_a_sign_up_elsewhere(new_page):
    page = new_page(**PHONE)
    sit(page, after=["draw"])
    sign_up(page.context.new_page())
    page.locator("#open-menu").tap()
    page.locator("#menu").get_by_role("button", name="New deal").tap()
    yes = page.locator("#confirm-new-deal .danger")
    x, y = spot(yes)
    page.keyboard.press("Escape")
    page.locator("#open-menu").tap()
    page.evaluate("addEventListener('submit', () => (window.sent = true))")
    # Stamped, so that a busy machine cannot part the two taps.
    session, now = page.context.new_cdp_session(page), time.time() + 1
    for when in (now, now + 0.1):
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "x": x, "y": y - 6, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", press | {"timestamp": when})
    expect(yes).to_be_visible()
    assert not page.evaluate("window.sent")
    yes.press("Enter")
    expect_seq(page, 0)
