"""Dragging and tapping, with a mouse and with a finger."""

from playwright.sync_api import expect

from tests.browser.table import (
    AT_REST,
    PHONE,
    actions_in,
    card,
    carry,
    drag,
    expect_cards,
    expect_seq,
    place,
    record_requests,
    sit,
    spot,
    swipe,
    unanswered,
)

# On deal 11 these leave columns 1 and 5 empty, KH on column 4, and QC down to 8C on column 6.
OPENING = "AS AD 9H 2D JD 8C 2S 3S 4S 5S AC TS"
MOVING = "() => document.getAnimations().filter(a => a.effect.target.closest('.board')).length"


def test_a_stack_and_a_card_land_where_they_are_dropped(page):
    sit(page, seed="11", after=[OPENING])
    carry(page, card(page, "QC"), place(page, "t4"))
    expect(page.locator(".dragged")).to_have_count(5)
    expect(page.locator(".target")).to_have_attribute("data-place", "t4")
    with unanswered(page):
        page.mouse.up()
        expect_cards(page, "t4", "KH QC JD TS 9H 8C")
    expect_seq(page, 13)
    expect(page.locator(".dragged, .target")).to_have_count(0)

    # A tap would send this king to column 1.
    drag(page, card(page, "KC"), place(page, "t5"))
    expect_seq(page, 14)
    expect_cards(page, "t5", "KC")
    expect(page.locator(".last")).to_have_attribute("data-card", "KC")


def test_part_of_a_stack_leaves_the_rest_behind(page):
    later = "draw TD QC draw draw AH" + " draw" * 7 + " 6S KC QD JC KS"
    sit(page, seed="11", after=[OPENING, later])
    drag(page, card(page, "QD"), place(page, "t5"))
    expect_seq(page, 31)
    expect_cards(page, "t5", "KS QD JC TD")
    expect_cards(page, "t1", "KC")


def test_a_refused_drop_glides_back_with_its_reason(page):
    sit(page)
    home = card(page, "6D").locator(".face").bounding_box()
    drag(page, card(page, "6D"), place(page, "t3"))
    expect(page.locator("#notice")).to_contain_text("black 7")
    page.wait_for_function(AT_REST)
    assert card(page, "6D").locator(".face").bounding_box() == home
    drag(page, card(page, "6D"), page.locator("#score"))
    expect(page.locator("#notice")).to_contain_text("lights up")
    expect_seq(page, 0)


def test_a_gap_shows_its_cards_and_a_dragged_2_picks_its_row(page):
    sit(page, "addiction", "13")
    place(page, "r3c10").hover()
    expect(page.locator(".called")).to_have_attribute("data-card", "JH")
    carry(page, card(page, "2S"), place(page, "r3c1"))
    expect(page.locator(".target")).to_have_count(2)
    page.mouse.up()
    expect_seq(page, 1)
    expect_cards(page, "r3c1", "2S")


def test_a_finger_drags_and_taps(new_page):
    page = new_page(**PHONE)
    sit(page, seed="11", after=[OPENING])
    sent = record_requests(page)
    swipe(page, card(page, "KH"), place(page, "t5"))
    expect_seq(page, 13)
    page.touchscreen.tap(*spot(card(page, "QC")))
    expect_seq(page, 14)
    expect_cards(page, "t5", "KH QC JD TS 9H 8C")
    page.locator("#stock").tap()
    expect_seq(page, 15)
    assert sent == [(12, ["KH-t5"]), (13, ["QC"]), (14, ["draw"])]


def test_a_double_click_is_one_move_on_a_card_and_two_draws_on_the_stock(page):
    sit(page, after=["draw draw"])
    sent = record_requests(page)
    x, y = spot(card(page, "AH"))
    # The events carry their own times, so a busy machine cannot pull the two clicks apart.
    session = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    for clicks in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": clicks}
            session.send("Input.dispatchMouseEvent", event | {"timestamp": now + clicks / 10})
    page.locator("#stock").dblclick()
    expect_seq(page, 5)
    assert actions_in(sent) == ["AH", "draw", "draw"]


def test_undo_and_redo_show_before_the_server_answers(page):
    sit(page)
    card(page, "AS").click()
    expect_seq(page, 1)
    for seq, (control, foundations) in enumerate([("#undo", ""), ("#redo", "AS")], start=2):
        with unanswered(page):
            page.locator(control).click()
            expect_cards(page, "f", foundations)
        expect_seq(page, seq)
        expect_cards(page, "f", foundations)
    expect(page.locator("#score")).to_have_text("20")
    expect(page.locator("#redo")).to_be_disabled()


def test_cards_slide_unless_the_player_wants_less_motion(page):
    sit(page)
    tap_and_count = f"card => {{ card.click(); return ({MOVING})() }}"
    assert card(page, "AS").evaluate(tap_and_count) > 0
    page.emulate_media(reduced_motion="reduce")
    sit(page)
    assert card(page, "AS").evaluate(tap_and_count) == 0
    expect_cards(page, "f", "AS")


def test_the_last_30_seconds_are_marked_and_announced(page):
    page.clock.install()
    sit(page, timed="on")
    expect(page.locator(".hurry")).to_have_count(0)
    page.clock.fast_forward("05:31")
    expect(page.locator(".hurry #clock")).to_contain_text("0:")
    expect(page.locator("#announcer")).to_contain_text("seconds left.")
