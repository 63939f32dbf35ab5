"""Real Chromium, against a real site."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import Site

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
TIMEOUT_MS = 15_000
FEATURES_OFF = (
    # Even headless, each new window would start renderers for its address bar, and a spare one.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Our list replaces Playwright's, so these are its own: they upset tests or use the network.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DestroyProfileOnBrowserClose", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "SuppressFullscreenFromUnfocusedView"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch"),
)

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def chromium():
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"CHROMIUM is {chosen}, which is no program.")
    found = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return found or pytest.skip(
        "The browser tests were skipped: Chromium was not found. "
        "Install it, or set CHROMIUM to its path."
    )


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    # Stopped after the last browser test, because even an idle site polls and sweeps.
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="module")
def browser(chromium):
    # Django refuses database calls while Playwright's event loop runs, so it ends with the module.
    with sync_playwright() as playwright:
        switches = ["--disable-quic", f"--disable-features={','.join(FEATURES_OFF)}"]
        browser = playwright.chromium.launch(executable_path=chromium, args=switches)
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
