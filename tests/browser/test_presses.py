from playwright.sync_api import expect

from tests.browser.table import deal


def test_a_double_press_deals_once_and_a_press_after_back_deals_again(page):
    deal(page)
    page.goto("/play/klondike/")
    form = page.locator("main form")
    with page.expect_navigation():
        # The first request is abandoned for the second, as it is on a slow link.
        form.evaluate(
            """async form => {
                await fetch(form.action, {method: "POST", body: new FormData(form)});
                form.requestSubmit();
            }"""
        )
    first = page.url
    page.go_back()
    form.get_by_role("button").first.click()
    expect(page.locator("#view")).to_be_visible()
    assert page.url != first
    page.goto("/games/")
    expect(page.get_by_role("link", name="Resume")).to_have_count(3)
