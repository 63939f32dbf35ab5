"""Playing with keys alone, and what a screen reader is told."""

from playwright.sync_api import expect

from games import engine
from tests.browser.table import card, expect_cards, expect_seq, sit
from tests.support.games import won_line

KEY_TOWARDS = """target => {
    if (target === document.activeElement) return null;
    const behind = document.activeElement.compareDocumentPosition(target) & 2;
    return behind ? "Shift+Tab" : "Tab";
}"""
FOCUS_SHOWS = """() => {
    const focused = document.querySelector(".board :focus-visible");
    const ringed = focused?.matches(".card") ? focused.firstElementChild : focused;
    return !!ringed && getComputedStyle(ringed).outlineStyle !== "none";
}"""
LETTERS = {"draw": "d", "reset": "r"}


def tab_to_and_press(page, selector):
    # The waste may still be showing the cards that were drawn before this one.
    page.locator(selector).wait_for()
    for _ in range(30):
        key = page.evaluate(f"s => ({KEY_TOWARDS})(document.querySelector(s))", selector)
        page.keyboard.press(key or "Enter")
        if not key:
            return
    raise AssertionError(f"Tab never reached {selector}.")


def test_a_whole_game_is_won_by_keyboard_with_focus_always_showing(new_page):
    page = new_page(reduced_motion="reduce")
    line = won_line("klondike")
    sit(page, seed=line.seed)
    table = engine.play("klondike", seed=line.seed)
    while not (rest := table.finishing_moves()):
        moves = table.moves
        move = table.variant.read(line.actions[table.action_count])
        if not move.target:
            page.keyboard.press(LETTERS[move.source])
        elif table.tap(move.source, moves) == move:
            tab_to_and_press(page, f"#card-{move.source}")
        else:
            page.keyboard.press("c")
            tab_to_and_press(page, f'#choices [value="{move}"]')
        table.act(move)
        page.wait_for_function("seq => view.dataset.seq == seq", arg=table.action_count)
        assert page.evaluate(FOCUS_SHOWS), f"Focus was lost after {move}."
    page.keyboard.press("f")
    for move in rest:
        table.act(move)
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
    expect(page.locator("#score")).to_have_text(f"{table.score:,}")


def test_arrows_cross_the_board_and_choose_picks_a_row(page):
    sit(page, "addiction", "13")
    card(page, "8C").focus()
    for key in ("Right", "Right", "Right", "Right", "Down"):
        page.keyboard.press(f"Arrow{key}")
    expect(card(page, "2H")).to_be_focused()
    for key in ("c", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_seq(page, 1)
    expect_cards(page, "r3c1", "2H")
    assert page.evaluate(FOCUS_SHOWS)


def test_the_keys_are_listed_and_typed_moves_are_played_and_announced(page):
    sit(page)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Draw a card")
    page.keyboard.press("Escape")
    page.keyboard.press("t")
    said = page.get_by_role("log").locator("p").last
    for typed, heard in [
        ("as-f", "Ace of spades to the foundation. Score 20."),
        ("draw", "Draw a card. Showing 5 of clubs."),
        ("6d-t3", "black 7"),
        ("fold", "fold"),
    ]:
        page.keyboard.type(f"{typed}\n")
        expect(said).to_contain_text(heard)
    expect_seq(page, 2)
    expect(page.get_by_role("textbox", name="Move")).to_be_focused()
