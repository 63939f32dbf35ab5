"""Three browser engines. Each context manager gives a Selenium driver."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.chromium import SWITCHES, find_chromium

# Every driver is named by its path. Should Selenium ever look for one, it must stay offline.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

# Where .ci/run puts geckodriver, which Debian does not have.
OWN_PROGRAMS = Path(sys.prefix) / "geckodriver" / "bin"
QUIET_CHROMIUM = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# The driver turns off updates and telemetry. With no names to look up, the rest stays home too.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def program(*names):
    path = os.pathsep.join([*os.get_exec_path(), str(OWN_PROGRAMS)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} was not found. See docs/releasing.md.")


def environment(home, **variables):
    """Keeps a browser's caches and settings out of the user's home."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(home)} | variables


def chromium(home):
    options = webdriver.ChromeOptions()
    options.binary_location = find_chromium()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for switch in ("--headless", *SWITCHES, *QUIET_CHROMIUM, *as_root):
        options.add_argument(switch)
    service = webdriver.ChromeService(program("chromedriver"), env=environment(home))
    return webdriver.Chrome(options, service)


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment(home))
    return webdriver.Firefox(options, service)


@contextmanager
def webkit(home, *switches):
    """WebKitGTK's MiniBrowser, which has no headless mode."""
    executable = program("WebKitWebDriver")
    debian = max(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), default=None)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(debian or program("MiniBrowser"))
    for switch in ("--automation", *switches):
        options.add_argument(switch)
    with virtual_screen() as display:
        # Without a graphics card, compositing costs more than plain painting.
        variables = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        env = environment(home, DISPLAY=display, GDK_BACKEND="x11", **variables)
        service = webdriver.WebKitGTKService(executable, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    """Start an X server on a free display, and give its name."""
    options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen([program("Xvfb"), *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            server.terminate()
