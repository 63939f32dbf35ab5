"""Leafing through Klondike's stock: how soon each face shows. It is part of `benchmarks.table`."""

import math
import statistics
import time
from collections.abc import Iterator, Sequence

from playwright.sync_api import Page

from benchmarks.figures import Figure
from games import engine
from tests.browser.table import AT_REST, expect_seq, sit, spot, watch_waste

TAPS_A_SECOND = 5
READABLE_MS = 100
STOCK = engine.play("klondike", seed="1").position.stock

# Frames are counted as well as timed, because a count does not depend on how busy the computer is.
PROBE = """() => {
    Object.assign(window, { taps: [], frameTimes: [] });
    performance.clearResourceTimings();
    onpointerup = () => taps.push(performance.now());
    const mine = frameTimes;
    (function frame() {
        mine.push(performance.now());
        if (frameTimes === mine) requestAnimationFrame(frame);
    })();
}"""
ROUND_TRIPS = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith("/act/")).map(({ duration }) => duration)"""


def leafing(page: Page) -> Iterator[Figure]:
    backwards = [*STOCK[-2::-1], ""]
    sit(page)
    yield from one_pass(page, "new cards", "#stock", STOCK, new=True)
    yield from one_pass(page, "undoing", "#undo", backwards)
    yield from one_pass(page, "drawing again", "#stock", STOCK)
    page.reload()
    yield from one_pass(page, "undoing after a reload", "#undo", backwards)
    sit(page, after=["draw"] * len(STOCK) + ["reset"])
    yield from one_pass(page, "after a reset", "#stock", STOCK)


def one_pass(
    page: Page, name: str, button: str, wanted: Sequence[str], *, new: bool = False
) -> Iterator[Figure]:
    """Tap once for each card. An empty name stands for the empty waste."""
    page.wait_for_function(AT_REST)
    seq = int(page.locator("#view").get_attribute("data-seq") or 0)
    point = spot(page.locator(button))
    page.evaluate(PROBE)
    watch_waste(page)
    for _ in wanted:
        due = time.monotonic() + 1 / TAPS_A_SECOND
        page.mouse.click(*point)
        time.sleep(max(0, due - time.monotonic()))
    expect_seq(page, seq + len(wanted))
    page.wait_for_function("last => looks.at(-1)?.[0] === last", arg=wanted[-1])
    looks, taps, frames = page.evaluate("[looks, taps, frameTimes]")

    ends = [at for _, at in looks[1:]] + [math.inf]
    spans = {face: (at, end) for (face, at), end in zip(looks, ends, strict=True)}
    shown: list[tuple[float, float, float]] = []
    for card, tapped in zip(wanted, taps, strict=True):
        # A card counts only if it comes after the one before it.
        if card in spans and (not shown or spans[card][0] > shown[-1][1]):
            shown.append((tapped, *spans[card]))
    yield Figure(f"{name}: faces shown, in order", len(shown), f"of {len(wanted)}", least=24)
    wait = statistics.median(at - tapped for tapped, at, _ in shown)
    yield Figure(f"{name}: tap until the face shows, median", wait, "ms")
    if new:
        trip = statistics.median(page.evaluate(ROUND_TRIPS))
        briefest = min(end - at for _, at, end in shown)
        yield Figure(f"{name}: the same, at {trip:.0f} ms", wait / trip, "round trips", 1.25)
        yield Figure(f"{name}: shortest time in view", briefest, "ms", least=READABLE_MS)
    else:
        latest = max(sum(tapped < frame <= at for frame in frames) for tapped, at, _ in shown)
        yield Figure(f"{name}: the same, at worst", latest, "frames", 1)
