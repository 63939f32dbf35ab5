import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.site import EVENHAND

CHECKOUT = Path(__file__).resolve().parents[2]


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def test_every_dependency_of_a_dependency_is_pinned():
    lines = (CHECKOUT / "requirements.txt").read_text().splitlines()
    pins = list(filter(applies, (Requirement(line) for line in lines if line[:1].isalpha())))
    assert [pin for pin in pins if not str(pin.specifier).startswith("==")] == []
    needed = {
        canonicalize_name(need.name)
        for pin in pins
        for need in map(Requirement, metadata.requires(pin.name) or ())
        if applies(need, pin.extras)
    }
    assert needed - {canonicalize_name(pin.name) for pin in pins} == set()


def test_the_systemd_units_are_valid(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    for unit in (*CHECKOUT.glob("deploy/*.service"), *CHECKOUT.glob("deploy/*.timer")):
        text = unit.read_text().replace("/opt/evenhand/.venv/bin/evenhand", str(EVENHAND))
        (tmp_path / unit.name).write_text(text)
    command = ["systemd-analyze", "verify", "--man=no", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    # A misspelt option is only a warning, which names the unit.
    assert (done.returncode, "evenhand" in done.stderr) == (0, False), done.stderr
