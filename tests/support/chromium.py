"""Finding Chromium, and keeping it quiet."""

import os
import shutil

import pytest

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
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
SWITCHES = ("--disable-quic", f"--disable-features={','.join(FEATURES_OFF)}")


def find_chromium():
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"CHROMIUM is {chosen}, which is no program.")
    found = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return found or pytest.skip(
        "The browser tests were skipped: Chromium was not found. "
        "Install it, or set CHROMIUM to its path."
    )
