"""Two packs at the table, where an action names a pile and not a card."""

from playwright.sync_api import expect

from games import engine
from tests.browser.table import (
    AT_REST,
    PHONE,
    card,
    carry,
    deal,
    expect_cards,
    expect_seq,
    place,
    record_requests,
    sit,
    swipe,
    unanswered,
)
from tests.browser.test_play import click
from tests.support.games import won_line

# Pile 14 has both 10s of spades on top, and pile 11 shows the 9.
TWINS = "56"
RECORD_SLIDES = """() => {
    window.slides = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (keyframes, timing) {
        const place = this.closest("[data-place]")?.dataset.place;
        const distance = Math.hypot(...(keyframes.translate?.[0].split(" ").map(parseFloat) ?? []));
        if (place && distance > 20) slides.push(`${this.parentNode.dataset.card} ${place}`);
        return animate.call(this, keyframes, timing);
    };
}"""


def until(wanted):
    """The seed of a won game, and its actions before the first that starts like this."""
    line = won_line("crescent")
    count = next(n for n, action in enumerate(line.actions) if action.startswith(wanted))
    return line.seed, line.actions[:count], line.actions[count:]


def test_a_game_through_a_reshuffle(page):
    seed, before, rest = until("reshuffle")
    sit(page, "crescent", seed, before[:-4])
    table = engine.play("crescent", seed=seed, actions=before[:-4])
    for text in (*before[-4:], *rest[:4]):
        expect(page.locator(".stuck")).to_have_count(int(text == "reshuffle"))
        click(page, table, text)
        expect_seq(page, table.action_count)
    page.wait_for_function(AT_REST)
    for number, pile in enumerate(table.board["tableau"], 1):
        expect_cards(page, f"t{number}", "".join(pile[-1:]))
    expect(page.locator("#reshuffle")).to_contain_text("2 left")
    expect(page.locator("#score")).to_have_text(str(table.score))


def test_only_the_twin_that_moved_slides_and_is_marked(page):
    sit(page, "crescent", TWINS)
    page.evaluate(RECORD_SLIDES)
    card(page, "t14").focus()
    page.keyboard.press("Enter")
    expect_seq(page, 1)
    expect(page.locator(".last")).to_have_id("card-t11")
    expect(card(page, "t14")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text(
        "10 of spades from pile 14 to pile 11. Showing 10 of spades."
    )
    assert set(page.evaluate("slides")) == {"TS t11"}

    page.goto(deal(page, "crescent", TWINS, ["t14 end"]).replace("/games/", "/replays/"))
    page.evaluate(RECORD_SLIDES)
    page.keyboard.press("ArrowRight")
    expect_cards(page, "t11", "TS")
    assert page.evaluate("slides") == ["TS t11"]


def test_a_queued_tap_means_the_card_that_was_seen(page):
    sit(page, "crescent", TWINS)
    sent = record_requests(page)
    with unanswered(page):
        card(page, "t14").click()
        expect_cards(page, "t14", "")
        expect(card(page, "t11")).to_have_attribute("data-card", "TS")
        # The reshuffle has no preview, so the 10 is still in view when it is tapped.
        page.locator("#reshuffle").click()
        page.get_by_role("button", name="Reshuffle anyway").click()
        card(page, "t11").click()
    expect(page.locator("#notice")).to_have_text("That card is no longer there.")
    assert sent == [(0, ["t14=TS"]), (1, ["reshuffle!", "t11=TS"])]
    expect_seq(page, 2)


def test_a_card_crosses_between_foundations_by_finger_and_by_mouse(new_page):
    page = new_page(**PHONE)
    seed, before, _ = until("downS-up")
    sit(page, "crescent", seed, before)
    with unanswered(page):
        swipe(page, card(page, "downS"), card(page, "upS"))
        expect(card(page, "upS")).to_have_attribute("data-card", "8S")
        expect(card(page, "downS")).to_have_attribute("data-card", "9S")
    expect_seq(page, len(before) + 1)
    expect(page.locator(".last")).to_have_id("card-upS")
    carry(page, card(page, "upS"), place(page, "down"))
    expect(page.locator(".target")).to_have_attribute("data-top", "downS")
    page.mouse.up()
    expect(page.locator(".last")).to_have_id("card-downS")


def test_choose_moves_a_card_across_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    seed, before, _ = until("downS-up")
    page.goto(deal(page, "crescent", seed, before))
    page.locator("#choose").click()
    choice = page.get_by_role("group", name="8 of spades from the king foundation")
    choice.get_by_role("button", name="To the ace foundation").click()
    expect(card(page, "upS")).to_have_attribute("data-card", "8S")
    card(page, "t5").click()
    expect(card(page, "upS")).to_have_attribute("data-card", "9S")
