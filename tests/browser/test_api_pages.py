from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.games import PASSWORD


def test_a_player_makes_a_token_and_tries_the_reference(page, site):
    site.python(
        f"from accounts.models import User; User.objects.create_user('coder', '', '{PASSWORD}')"
    )
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/accounts/tokens/")
    page.fill("[name=login]", "coder")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("Laptop script")
    page.get_by_role("button", name="Make a token").click()
    headers = {"Authorization": f"Token {page.get_by_label('Your new token').input_value()}"}
    assert page.request.get("/api/v1/games/", headers=headers).status == 200
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Revoke Laptop script").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert page.request.get("/api/v1/games/", headers=headers).status == 401

    page.get_by_role("link", name="the API").click()
    page.get_by_text("Start a practice game").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea.body-param__text").fill('{"variant": "klondike"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    page.set_viewport_size({"width": 375, "height": 667})
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert all(url.startswith(site.url) for url in requested)
