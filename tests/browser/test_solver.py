from playwright.sync_api import expect

from tests.browser.table import expect_seq, sit


def test_the_worker_shows_a_winning_move(page):
    sit(page)
    page.keyboard.press("s")
    page.get_by_role("button", name="Show me a winning move").click()
    page.get_by_role("button", name="Play it").click(timeout=60_000)
    expect_seq(page, 1)
    expect(page.locator("#solver-answer")).to_be_empty()
