"""Real Chromium, against a real site."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import SWITCHES, find_chromium
from tests.support.site import Site

TIMEOUT_MS = 15_000

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def chromium():
    return find_chromium()


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    # Stopped after the last browser test, because even an idle site polls and sweeps.
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="module")
def browser(chromium):
    # Django refuses database calls while Playwright's event loop runs, so it ends with the module.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=SWITCHES)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    """What the pages complained of. A test that provokes an error checks it, then clears this."""
    return []


@pytest.fixture
def new_page(browser, site, console_errors):
    """Open a page with its own cookies; options go to Playwright's `new_context`."""
    contexts = []

    def record(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location.get('url')})")

    def open_page(**options):
        context = browser.new_context(**{"base_url": site.url} | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", record)
        context.on("weberror", lambda event: console_errors.append(str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not console_errors


@pytest.fixture
def page(new_page):
    return new_page()
