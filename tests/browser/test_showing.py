"""Every card is shown: one that has been seen at once, and a new one long enough to read."""

from playwright.sync_api import expect

from games import engine
from tests.browser.table import (
    card,
    drag,
    expect_cards,
    expect_seq,
    faces_shown,
    forgive_network_errors,
    place,
    sit,
    spot,
    unanswered,
    watch_waste,
)

STOCK = list(engine.play("klondike", seed="1").position.stock)
# Presses each button, and reads a place straight afterwards, before any frame is drawn.
PRESS = """([selectors, where]) => selectors.map((selector) => {
    document.querySelector(selector).click();
    const cards = document.querySelectorAll(`[data-place=${where}] .card:not(.ghost)`);
    return [...cards].at(-1)?.dataset.card ?? "";
})"""


def press(page, *selectors, watching="waste"):
    return page.evaluate(PRESS, [selectors, watching])


def test_seen_stock_cards_show_with_the_tap_after_a_reload_an_undo_or_a_reset(page):
    sit(page, after=["draw draw AH", "draw " * 22])
    kept = [name for name in STOCK if name != "AH"]
    with unanswered(page):
        assert press(page, *["#undo"] * 25) == [*kept[-2::-1], "AH", STOCK[0], ""]
        expect_cards(page, "f", "")
        assert press(page, *["#stock"] * 25) == [*STOCK, STOCK[-1]]
        assert press(page, "#reset", *["#stock"] * 24) == ["", *STOCK]
        assert press(page, "#undo", "#undo", "#redo") == [STOCK[-2], STOCK[-3], STOCK[-2]]
    expect_seq(page, 102)
    expect_cards(page, "waste", STOCK[-2])
    expect(page.locator("#stock .count")).to_have_text("1")


def test_a_hidden_card_turned_up_again_shows_with_the_tap(page):
    for slug, seed in (("klondike", "11"), ("crescent", "1")):
        table = engine.play(slug, seed=seed)
        move = next(m for m in table.hints() if table.tap(m.source, table.moves) == m)
        origin = table.variant.origin(table.position, move.source)
        moved, tap = table.card_at(move.source), f"#card-{move.source}"
        table.act(move)
        beneath = table.board["tableau"][int(origin[1:]) - 1][-1]
        sit(page, slug, seed)
        with unanswered(page):
            assert press(page, tap, watching=origin) == [""]
        expect_seq(page, 1)
        with unanswered(page):
            assert press(page, "#undo", tap, watching=origin) == [moved, beneath]
        expect_seq(page, 3)
        page.reload()
        with unanswered(page):
            assert press(page, "#undo", "#redo", watching=origin) == [moved, beneath]
        expect_seq(page, 5)
        page.unroute_all()


def test_new_cards_of_one_answer_are_each_shown_even_if_undone(page, console_errors):
    sit(page)
    watch_waste(page)
    with unanswered(page) as line:
        assert set(press(page, *["#stock"] * 5, "#undo", "#undo")) == {""}
        # The server plays these but its answers are lost, so the last request is partly a repeat.
        for request in [line.next() for _ in range(3)]:
            assert request.fetch().ok
            request.abort()
    page.wait_for_function("() => looks.length >= 7")
    assert faces_shown(page) == [*STOCK[:5], STOCK[3], STOCK[2]]
    expect_seq(page, 7)
    forgive_network_errors(console_errors)


def test_a_tap_on_the_waste_plays_the_card_in_view(page):
    page.clock.install()
    sit(page, after=["draw"])
    # Time stands still, so the ace stays in view while two more cards are drawn.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    with unanswered(page):
        press(page, "#stock")
        page.mouse.move(*spot(place(page, "waste")))
        page.mouse.down()
    # The answer names the ace while the button is down on its back.
    expect_seq(page, 2)
    page.mouse.up()
    page.clock.run_for(125)
    expect_cards(page, "waste", "AH")
    expect_cards(page, "f", "")
    assert press(page, "#stock", "#stock") == ["AH", "AH"]
    expect_seq(page, 4)
    page.mouse.click(*spot(card(page, "AH")))
    expect_seq(page, 7)
    expect_cards(page, "f", "AH")
    page.clock.resume()
    expect_cards(page, "waste", STOCK[0])
    expect(page.locator("#stock .count")).to_have_text("22")


def test_a_card_uncovered_since_the_last_answer_stays_where_it_is_dropped(page):
    sit(page, after=["draw draw draw"])
    with unanswered(page):
        press(page, "#undo")
        drag(page, card(page, "AH"), place(page, "f"))
        expect_cards(page, "f", "AH")
        drag(page, card(page, STOCK[0]), place(page, "f"))
        expect_cards(page, "waste", "")
    expect(page.locator("#notice .refusal")).to_be_visible()
    expect_seq(page, 5)
    expect_cards(page, "f", "AH")
    expect_cards(page, "waste", STOCK[0])
