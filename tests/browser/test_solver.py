from playwright.sync_api import expect

from tests.browser.table import PHONE, expect_seq, forgive_network_errors, sit, unanswered

SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}


def test_following_the_solver_takes_one_tap_a_move_and_survives_lost_requests(
    new_page, console_errors
):
    page = new_page(**SIDEWAYS)
    sit(page)
    lost = []

    def lose_the_first_of_each_kind(route):
        if route.request.method in lost:
            return route.continue_()
        lost.append(route.request.method)
        return route.abort()

    page.route("**/questions/**", lose_the_first_of_each_kind)
    page.locator("#open-menu").tap()
    page.get_by_role("button", name="Ask the solver").tap()
    expect(page.locator("#menu")).to_be_hidden()
    page.get_by_role("button", name="Show me a winning move").tap()
    play_it = page.get_by_role("button", name="Play it")
    expect(play_it).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("dialog")).to_have_count(0)
    for seq in (1, 2, 3):
        play_it.tap(timeout=60_000)
        expect_seq(page, seq)
    expect(play_it).to_be_enabled()
    assert "POST" in lost
    forgive_network_errors(console_errors)

    with unanswered(page):
        page.locator("#undo").tap()
        expect(page.locator("#solver-bar")).to_be_hidden()


def test_thinking_outlasts_a_lost_poll(page, console_errors):
    sit(page)
    polls = []
    thinking = (
        '<p data-seq="0" data-verdict="" hx-get="{}0/" hx-trigger="every 300ms" '
        'hx-target="#solver-answer">Thinking…</p>'
    )

    def answer_late(route):
        route.fetch()
        route.fulfill(body=thinking.format(route.request.url), content_type="text/html")

    def lose_two(route):
        polls.append(route)
        return route.abort() if len(polls) <= 2 else route.continue_()

    page.route("**/questions/", answer_late)
    page.route("**/questions/0/", lose_two)
    page.keyboard.press("s")
    page.get_by_role("button", name="Can I still win?").click()
    expect(page.locator("#solver-answer")).to_contain_text("can still be won", timeout=60_000)
    assert len(polls) > 2
    forgive_network_errors(console_errors)
