import pytest

from tests.support.player import Player
from tests.support.site import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), arguments=["--only", "web", "worker"]) as site:
        yield site


@pytest.fixture(scope="package")
def player(site):
    return Player(site)


@pytest.fixture
def window(browser):
    """The module's browser. An error in its console fails the test."""
    browser.pointer = browser.pointers[0]
    browser.watcher.motion = False
    yield browser
    errors = browser.errors.copy()
    browser.errors.clear()
    assert errors == []
