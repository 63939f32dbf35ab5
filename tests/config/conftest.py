import subprocess

import pytest

from tests.support.site import EVENHAND, plain_environment


@pytest.fixture
def evenhand(tmp_path):
    """Runs the command, by default on a data folder of the test's own."""

    def run(*arguments, stdin="", **variables):
        return subprocess.run(
            [EVENHAND, *arguments],
            env=plain_environment(**{"EVENHAND_DATA_DIR": tmp_path / "data"} | variables),
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    return run
