"""The default site, on SQLite and the embedded broker."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.faults.crowd import Crowd
from tests.support.player import Player
from tests.support.site import Site

pytestmark = pytest.mark.faults


def test_the_web_server_and_the_worker_are_killed_during_play(tmp_path):
    only = ["--only", "web", "worker", "beat"]
    with Site(tmp_path, arguments=only, DATABASE_URL="", CELERY_BROKER_URL="") as site:
        crowd = Crowd([site], [Player(site)] * 6)
        with crowd.playing():
            crowd.play_on()
            for child in ("web", "worker"):
                os.killpg(site.pid(child), signal.SIGKILL)
            crowd.play_on()
            crowd.play_on()
        with closing(sqlite3.connect(site.data_dir / "evenhand.sqlite3")) as database:
            crowd.check(lambda query: database.execute(query).fetchall())
