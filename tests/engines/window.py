"""What a player does in a browser's window, in the same words for every engine."""

import time

from selenium.webdriver import WebKitGTK
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

# As near to a phone as Firefox goes.
SIZE = (500, 760)
TIMEOUT_SECONDS = 30
# The middle if it shows, or else the top edge, which is all that shows of a covered card.
SPOT = """
const element = document.querySelector(arguments[0]);
if (!element?.getClientRects().length) return null;
const moving = ({effect, playState}) =>
    playState === "running" && effect.getComputedTiming().endTime < Infinity;
if (document.getAnimations().some(moving)) return null;
element.scrollIntoView({block: "nearest", behavior: "instant"});
const {x, y, width, height} = element.getBoundingClientRect();
return [height / 2, 6].map((down) => [x + width / 2, y + down].map(Math.round))
    .find((point) => element.contains(document.elementFromPoint(...point)));
"""
SHOWN = """
return [...document.querySelectorAll(arguments[0])].some((element) =>
    element.getClientRects().length && getComputedStyle(element).visibility === "visible");
"""


class Window:
    """Elements are named by CSS selectors, because the table redraws them at any moment."""

    def __init__(self, driver, watcher, player):
        self.driver = driver
        self.run = driver.execute_script
        self.watcher = watcher
        self.errors = watcher.errors
        # WebKit's driver has no finger.
        self.pointers = ["mouse"] if isinstance(driver, WebKitGTK) else ["touch", "mouse"]
        self.pointer = self.pointers[0]
        # A driver that stops answering must fail the test, not hold up the run.
        driver.command_executor.client_config.timeout = 4 * TIMEOUT_SECONDS
        driver.set_window_size(*SIZE)
        self.open("/watcher.js")
        name, value = player.cookie.split("=")
        driver.add_cookie({"name": name, "value": value, "path": "/"})

    def open(self, path):
        self.driver.get(self.watcher.url + path)

    def until(self, condition, what):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, f"At {self.driver.current_url}, waited for {what}."
            time.sleep(0.1)
        return value

    def shows(self, selector):
        return self.run(SHOWN, selector)

    def expect(self, selector):
        self.until(lambda: self.shows(selector), f"{selector} to show")

    def expect_no(self, selector):
        self.until(lambda: not self.shows(selector), f"{selector} to go")

    def expect_text(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent.trim()"
        self.until(lambda: self.run(script, selector) == text, f"{selector} to read {text}")

    def attribute(self, selector, name):
        script = "return document.querySelector(arguments[0]).getAttribute(arguments[1])"
        return self.run(script, selector, name)

    def spot(self, selector):
        return self.until(lambda: self.run(SPOT, selector), f"{selector} to be within reach")

    def tap(self, selector):
        self.trace(self.spot(selector))

    def drag(self, source, target):
        (x, y), (to_x, to_y) = self.spot(source), self.spot(target)
        self.trace(*((x + (to_x - x) * n // 3, y + (to_y - y) * n // 3) for n in range(4)))

    def trace(self, first, *rest):
        """Press at the first point, pass through the rest, and let go."""
        device = PointerInput(self.pointer, self.pointer)
        actions = ActionBuilder(self.driver, mouse=device, duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point).pause(0.02)
        actions.pointer_action.pointer_up()
        actions.perform()

    def press(self, key):
        actions = ActionBuilder(self.driver)
        actions.key_action.key_down(key).key_up(key)
        actions.perform()
