"""WebKit without two things that Safari 16.4 lacks: popovers, and alternative text in `content`."""

import re

import pytest

from tests.engines import browsers
from tests.engines.playing import Sitting, use_the_dialogs, win
from tests.engines.watcher import Watcher
from tests.engines.window import Window

pytestmark = pytest.mark.engines

PILE_NUMBER = """
const pile = document.querySelector("[data-place=t7]");
return ["::before", "::after"].map((part) => getComputedStyle(pile, part).content);
"""


def spoil_alternative_text(css):
    """Make each such declaration invalid, so that the browser drops it as Safari 16.4 does."""
    return re.sub(r"""(content:[^;{}]*)/(\s*["'])""", r"\1 unknown \2", css)


@pytest.fixture(scope="module")
def browser(site, player, tmp_path_factory):
    with (
        Watcher(site, restyle=spoil_alternative_text) as watcher,
        browsers.webkit(tmp_path_factory.mktemp("home"), "--features=-PopoverAttribute") as driver,
    ):
        yield Window(driver, watcher, player)


def test_the_browser_really_has_no_popovers(window):
    window.driver.get("data:text/html,<p popover>Open</p><button popovertarget=none></button>")
    assert window.shows("[popover]")
    assert not window.run("return CSS.supports('selector(:popover-open)')")
    assert not window.run("return 'showPopover' in document.body || 'popover' in document.body")
    assert not window.run("return 'popoverTargetElement' in HTMLButtonElement.prototype")


def test_a_game_is_won(window, player):
    win(window, player, "crescent")


def test_the_dialogs(window, player):
    use_the_dialogs(window, player)


def test_crescent_numbers_its_piles(window, player):
    Sitting(window, player, "crescent", "1").open()
    assert {'"7"', "attr(data-number)"} & set(window.run(PILE_NUMBER))
