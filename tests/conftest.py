import pytest
from django.core.cache import cache
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

OPT_IN_MARKERS = ("install", "rabbitmq")


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also run the tests that need pip or RabbitMQ, and fail any test that is skipped",
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    left_out = [item for item in items if any(map(item.get_closest_marker, OPT_IN_MARKERS))]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--all"):
        report.outcome = "failed"
        report.longrepr = f"--all allows no skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _empty_cache():
    """One test's logins must not count towards the next one's rate limits."""
    cache.clear()
