"""Nothing happens by accident: not under a dialog, from the menu, or in half a typed line."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, card, deal, expect_seq, sit, spot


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
