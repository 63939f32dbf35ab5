"""A program written for any release works today."""

import pytest

from scripts.releases import comparing, comparing_api, surface
from tests.releases import recorded


def test_the_first_release_is_recorded():
    assert "0.1.0" in recorded.VERSIONS


@pytest.mark.parametrize("version", recorded.VERSIONS)
def test_the_api_has_lost_nothing(version):
    breaks = comparing_api.breaks(recorded.read(version, "openapi"), surface.openapi())
    assert not breaks, "\n".join(breaks)


@pytest.mark.parametrize("version", recorded.VERSIONS)
def test_commands_settings_pages_and_the_engine_have_lost_nothing(version):
    breaks = comparing.breaks(recorded.read(version, "surface"), surface.current())
    assert not breaks, "\n".join(breaks)
