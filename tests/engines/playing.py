"""Whole visits to the table, which the tests repeat in each browser."""

from itertools import cycle, product

from selenium.webdriver import Keys

from games import engine
from tests.support.games import won_line

BY_HAND = 4
BATCH = 50
# A Crescent deal that offers a choice both before and after its first choice is made.
RICH_IN_CHOICES = "12"


class Sitting:
    """A game on the site, with the engine's copy of it to say what should happen."""

    def __init__(self, window, player, slug, seed):
        self.window = window
        self.player = player
        self.id = player.api("games/", variant=slug, seed=seed)["id"]
        self.copy = engine.play(slug, seed=seed)
        self.gestures = set()

    def open(self, after=()):
        """Send these actions ahead, and load the table."""
        for start in range(0, len(after), BATCH):
            batch = after[start : start + BATCH]
            self.player.api(f"games/{self.id}/actions/", seq=self.copy.action_count, actions=batch)
            for text in batch:
                self.copy.act(text)
        self.window.open(f"/games/{self.id}/")
        self.expect_agreement()

    def move(self, text, gesture):
        """Make a move by the gesture, unless a tap would send the card elsewhere."""
        self.copy.act(text)
        move = engine.Action(*text.split("-"))
        card = f'[data-source="{move.source}"]'
        if not move.target:
            self.window.tap(f"#view button[value={move.source}]")
        elif gesture == "tap" and self.window.attribute(card, "data-tap") == move.target:
            self.window.tap(card)
            self.gestures.add("tap")
        else:
            self.window.drag(card, f"[data-place={move.target}]")
            self.gestures.add("drag")

    def expect_agreement(self):
        self.window.expect(f'#view[data-seq="{self.copy.action_count}"]')
        self.window.expect_text("#score", str(self.copy.score))

    def expect_result(self, ending):
        self.window.expect("#verification")
        self.window.expect_text("#score", f"{self.copy.score:,}")
        game = self.player.api(f"games/{self.id}/")
        assert (game["ending"], game["score"]) == (ending, self.copy.score)


def until_finish(slug):
    """A winning line's actions until Finish is offered, and the moves that Finish makes."""
    line = won_line(slug)
    game = engine.play(slug, seed=line.seed)
    for count, text in enumerate(line.actions):
        if finishing := game.finishing_moves():
            return line.actions[:count], finishing
        game.act(text)
    return line.actions, []


def win(window, player, slug):
    """Play a game's last moves by hand, with each pointer that the browser has."""
    actions, finishing = until_finish(slug)
    sitting = Sitting(window, player, slug, won_line(slug).seed)
    sitting.open(after=actions[:-BY_HAND])
    ways = cycle(product(window.pointers, ("drag", "tap")))
    for text in actions[-BY_HAND:]:
        sitting.expect_agreement()
        window.pointer, gesture = next(ways)
        sitting.move(text, gesture)
    if finishing:
        sitting.expect_agreement()
        window.tap("#finish")
        for move in finishing:
            sitting.copy.act(move)
    sitting.expect_result("won")
    assert sitting.gestures == {"tap", "drag"}


def use_the_dialogs(window, player):
    """Choose, the menu, a confirmation, End, and then the account's menu."""
    sitting = Sitting(window, player, "crescent", RICH_IN_CHOICES)
    sitting.open()
    assert not window.shows("[popover]")

    window.tap("#choose")
    window.expect("#choices")
    choice = "#choices [name=action]"
    sitting.copy.act(window.attribute(choice, "value"))
    window.tap(choice)
    sitting.expect_agreement()
    window.expect_no("[popover]")
    # The answer has redrawn Choose, which must still open and close.
    window.tap("#choose")
    window.expect("#choices")
    window.press(Keys.ESCAPE)
    window.expect_no("[popover]")

    window.tap("#open-menu")
    window.tap("#menu [popovertargetaction=hide]")
    window.expect_no("[popover]")
    end = window.spot("#end")
    window.tap("#open-menu")
    window.expect("#menu")
    # A tap outside closes it, and must not reach the button underneath.
    window.trace(end)
    window.expect_no("[popover]")

    window.tap("#reshuffle")
    window.tap("#confirm-reshuffle [name=action]")
    sitting.copy.act("reshuffle")
    sitting.expect_agreement()

    window.tap("#end")
    window.tap("#confirm-end [name=action]")
    sitting.expect_result("ended")

    assert not window.shows("[popover]")
    window.tap("[popovertarget=account-menu]")
    window.tap("#account-menu a[href*=tokens]")
    window.until(lambda: "tokens" in window.driver.current_url, "the page of tokens")
