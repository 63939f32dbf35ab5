"""Moves outlast a reload, a closed tab and a new login, and any that are too late are named."""

from playwright.sync_api import expect

from tests.browser.table import (
    ACT,
    PHONE,
    card,
    deal,
    expect_cards,
    expect_seq,
    forgive_network_errors,
    post,
    sit,
    unanswered,
)
from tests.browser.test_play import sign_up
from tests.support.games import PASSWORD

# Unlike a route, this also stops the request that a closing page sends.
CUT = "() => { window.line = fetch; window.fetch = () => Promise.reject(new TypeError()) }"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
RUN_OUT = """
from datetime import timedelta
from django.utils import timezone
from games.models import Game
Game.objects.filter(pk="{}").update(deadline=timezone.now() - timedelta(seconds=5))
"""


def play_offline(page, keys):
    page.evaluate(CUT)
    for key in keys:
        card(page, key).click() if len(key) > 1 else page.keyboard.press(key)
    expect(page.locator("#connection")).to_contain_text("Reconnecting", use_inner_text=True)


def test_moves_outlast_a_reload_and_a_closed_tab_and_are_played_once(page):
    sit(page)
    address = page.url
    play_offline(page, ["AS", "d", "d"])
    with unanswered(page):
        page.reload()
        expect_cards(page, "f", "AS")
        expect(page.locator("#stock .count")).to_have_text("22")
    expect_seq(page, 3)
    expect_cards(page, "waste", "AH")

    # A second tab sends the first one's moves, and the first then sends them again, and one more.
    play_offline(page, ["AH", "d"])
    other = page.context.new_page()
    other.goto(address)
    expect_seq(other, 5)
    page.keyboard.press("d")
    page.evaluate("() => { window.fetch = line; dispatchEvent(new Event('online')) }")
    expect_seq(page, 6)

    play_offline(page, ["u"])
    page.close()
    other.reload()
    expect_seq(other, 7)
    assert other.evaluate("Object.keys(localStorage)") == []

    # The same again, but the game has been ended meanwhile.
    play_offline(other, ["d", "d", "u"])
    post(other, f"{address}act/", seq=7, action="end")
    other.reload()
    expect(other.locator(".message")).to_have_text(
        "The game was over before your last moves arrived. "
        "These did not count: draw a card (2 times), undo."
    )
    assert other.evaluate("Object.keys(localStorage)") == []


def test_a_stall_is_announced_and_the_table_stops_at_zero_without_storage(new_page, site):
    page = new_page(**PHONE)
    page.add_init_script(NO_STORAGE)
    page.clock.install()
    sit(page, timed="on")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    banner = page.locator("#connection p:visible")
    with unanswered(page):
        page.keyboard.press("d")
        page.clock.run_for(1600)
        expect(banner).to_contain_text("Reconnecting… Keep this tab open")
        clock = page.locator("#clock").bounding_box()
        assert banner.bounding_box()["y"] > clock["y"] + clock["height"]
        card(page, "AS").dispatch_event("click")
        page.clock.fast_forward("06:00")
        expect(page.locator("#clock")).to_have_text("0:00")
        expect(banner).to_contain_text("Time’s up")
        page.keyboard.press("d")
        expect(page.locator("#stock .count")).to_have_text("23")
        site.python(RUN_OUT.format(page.url.split("/")[-2]))
    page.clock.resume()
    expect(page.locator(".message")).to_have_text(
        "Time ran out before your last moves arrived. "
        "These did not count: draw a card, ace of spades."
    )


def test_signing_up_or_logging_out_in_another_tab_loses_no_move(page, console_errors):
    sit(page)
    other = page.context.new_page()
    name = sign_up(other)
    page.keyboard.press("d")
    expect_seq(page, 1)
    page.context.clear_cookies(name="csrftoken")
    page.keyboard.press("d")
    expect_seq(page, 2)

    post(other, "/accounts/logout/")
    page.keyboard.press("d")
    expect(page.locator("#connection p:visible")).to_contain_text("no longer logged in")
    other.goto("/accounts/login/")
    post(other, "/accounts/login/", login=name, password=PASSWORD)
    expect_seq(page, 3)
    expect(page.locator("#connection")).to_be_hidden()
    forgive_network_errors(console_errors, "403|404")


def test_the_clock_allows_for_a_slow_page(page):
    address = deal(page, timed="on")

    def slowly(route):
        page.wait_for_timeout(2000)
        route.continue_()

    page.route("**/js/table*.js", slowly)
    page.route(ACT, lambda route: None)
    page.goto(address)
    left = float(page.locator("#clock").get_attribute("data-left"))
    minutes, seconds = map(int, page.locator("#clock").inner_text().split(":"))
    assert 60 * minutes + seconds <= left - 1
