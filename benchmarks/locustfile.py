"""Locust's players, for `benchmarks.load`, which sets PLAN."""

import json
import os
import random
import time
from http.client import HTTPException
from itertools import cycle
from pathlib import Path

import gevent
from gevent.event import Event
from gevent.lock import Semaphore
from locust import User, task

from benchmarks.players import Player, Table, Visitor, WrongAnswerError
from games.engine import VARIANTS

PLAN = json.loads(Path(os.environ["PLAN"]).read_text())
SEATS = zip(PLAN["sessions"], cycle(VARIANTS))
DICE = random.Random(1)  # noqa: S311
WARM_UP_SECONDS = 3


class Mover(User):
    """Waits until everybody has a game, then moves, or calls the floor, at the plan's pace."""

    seating, all_seated, seated = Semaphore(4), Event(), 0

    def on_start(self) -> None:
        session, slug = next(SEATS)
        visitor = Visitor(self.host or "", session)
        with self.seating:
            if PLAN["floor"]:
                self.act = Table(visitor, slug, "1").floor
            else:
                self.act = Player(visitor, slug, DICE.random()).move
        Mover.seated += 1
        if Mover.seated == len(PLAN["sessions"]):
            self.all_seated.set()
            self._run_the_clock()
        self.all_seated.wait()
        time.sleep(DICE.random())
        self.due = time.monotonic()

    def wait_time(self) -> float:
        """Locust's own pacing counts from a user's start, and so would include the seating."""
        now = time.monotonic()
        self.due = max(now, self.due + PLAN["pace"])
        return self.due - now

    @task
    def move(self) -> None:
        ms, failure = 0.0, None
        try:
            ms = self.act()
        except (WrongAnswerError, HTTPException, OSError) as error:
            failure = error
        self.environment.events.request.fire(
            request_type="POST", name="move", response_time=ms, response_length=0, exception=failure
        )

    def _run_the_clock(self) -> None:
        runner = self.environment.runner
        gevent.spawn_later(WARM_UP_SECONDS, runner.stats.reset_all)
        gevent.spawn_later(WARM_UP_SECONDS + PLAN["seconds"], runner.quit)
