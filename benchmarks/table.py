"""How the table feels on a slow link. Run `python -m benchmarks.table`; a miss exits with 1."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import Page, Request, sync_playwright

from benchmarks.figures import Figure, percentile, report
from benchmarks.leafing import leafing
from benchmarks.slow_link import slow_link
from games import engine
from games.engine.variants.klondike.rules import DRAW
from tests.browser.table import card, deal, expect_seq, sit, spot
from tests.support.site import Site

ROUND_TRIP = 0.2
TAPS_A_SECOND = 8
MOVES = 50
SEEDS = {"klondike": "11", "addiction": "9", "freecell": "2", "crescent": "48"}

# A response is the end of the first frame drawn after a release has changed the board.
PROBE = """() => {
    const probe = (window.probe = { responses: [] });
    let released = null;
    addEventListener("pointerup", (event) => (released = probe.tapped = event.timeStamp), true);
    new MutationObserver(() => {
        const since = released;
        released = null;
        if (since === null) return;
        requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => probe.responses.push(performance.now() - since);
            channel.port2.postMessage(null);
        });
    }).observe(document.querySelector(".board"), { subtree: true, childList: true });
    addEventListener("table:answer", () => (probe.landed = performance.now()), true);
}"""
LAST_ROUND_TRIPS = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith("/act/")).slice(-2).map(({ duration }) => duration)"""


def finished_requests(page: Page) -> list[Request]:
    requests: list[Request] = []

    def record(request: Request) -> None:
        requests.append(request)

    page.on("requestfinished", record)
    return requests


def kilobytes(request: Request) -> float:
    sizes = request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1000


def first_visit(page: Page, slug: str) -> Iterator[Figure]:
    address = deal(page, slug, SEEDS[slug])
    requests = finished_requests(page)
    page.goto(address, wait_until="networkidle")
    ready = page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd")
    yield Figure(f"{slug}: first visit", sum(map(kilobytes, requests)), "kB", 150)
    yield Figure(f"{slug}: first visit, until the scripts run", ready, "ms")


def steady_play(page: Page, slug: str) -> Iterator[Figure]:
    """Tap the hinted card, or else any that can move, and undo and redo every tenth move."""
    sit(page, slug, SEEDS[slug])
    page.evaluate(PROBE)
    requests = finished_requests(page)
    table = engine.play(slug, seed=SEEDS[slug])

    def tap(selector: str, action: engine.Action | str) -> None:
        page.mouse.click(*spot(page.locator(selector)))
        table.act(action)
        # Not `expect`, whose own work in the page would be timed too.
        page.wait_for_function("seq => view.dataset.seq == seq", arg=table.action_count)

    for number in range(MOVES):
        moves = table.moves
        taps = (m for m in (*table.hints(), *moves) if m == DRAW or table.tap(m.source, moves))
        move = next(taps, None)
        if move is None:
            tap("#undo", "undo")
        else:
            tap("#stock" if move == DRAW else f"#card-{move.source}", move.source)
        if number % 10 == 9:
            tap("#undo", "undo")
            tap("#redo", table.undone[-1])
    responses = page.evaluate("probe.responses")
    slow = percentile(responses, 95)
    largest = max(kilobytes(request) for request in requests if request.method == "POST")
    yield Figure(f"{slug}: input to response, p95 of {len(responses)}", slow, "ms", 50)
    yield Figure(f"{slug}: largest answer to a move", largest, "kB", 4)


def burst(page: Page, name: str, spots: list[tuple[float, float]]) -> Iterator[Figure]:
    seq = int(page.locator("#view").get_attribute("data-seq") or 0)
    page.evaluate(PROBE)
    started = time.monotonic()
    for number, point in enumerate(spots):
        time.sleep(max(0, started + number / TAPS_A_SECOND - time.monotonic()))
        page.mouse.click(*point)
    expect_seq(page, seq + len(spots))
    wait = page.evaluate("probe.landed - probe.tapped")
    round_trip = statistics.mean(page.evaluate(LAST_ROUND_TRIPS))
    yield Figure(f"{name}: last tap until landed", wait, "ms")
    yield Figure(f"{name}: the same, at {round_trip:.0f} ms", wait / round_trip, "round trips", 2)


def bursts(page: Page) -> Iterator[Figure]:
    sit(page)
    stock, undo = spot(page.locator("#stock")), spot(page.locator("#undo"))
    yield from burst(page, "24 draws, 24 undos", [stock] * 24 + [undo] * 24)
    sit(page, seed="11", after=["AS AD 9H 2D JD 8C"])
    run = [spot(card(page, name)) for name in ("2S", "3S", "4S", "5S")]
    yield from burst(page, "4 cards up", run)


def measure(url: str) -> Iterator[Figure]:
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=chromium)
        for slug in SEEDS:
            with browser.new_page(base_url=url) as page:
                yield from first_visit(page, slug)
                yield from steady_play(page, slug)
        with browser.new_page(base_url=url) as page:
            yield from bursts(page)
        with browser.new_page(base_url=url) as page:
            yield from leafing(page)


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder) as site,
        slow_link(site.url, ROUND_TRIP) as url,
    ):
        return report(measure(url))


if __name__ == "__main__":
    sys.exit(main())
