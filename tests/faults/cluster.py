"""Two machines that share a database and a broker and no folder, and ways to catch them at work."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from celery import Celery

from tests.support.player import Player
from tests.support.site import Site, wait_for


class Cluster:
    def __init__(self, folder, database, broker, cache):
        self.database, self.broker = database, broker
        first = Site(folder / "first", arguments=["--only", "web", "worker", "beat"], **self._own())
        second = Site(folder / "second", arguments=["--only", "web", "worker"], **self._own())
        self.machines = [first, second]
        self._queue = first.name
        for machine in self.machines:
            machine.environment |= {"EVENHAND_QUEUE": self._queue, "CACHE_URL": cache.url}

    def _own(self):
        return {
            "DATABASE_URL": self.database.url,
            "CELERY_BROKER_URL": self.broker.url,
            "EVENHAND_SECRET_KEY": "shared by both machines",
            "EVENHAND_RANKED_API": "on",
            "EVENHAND_RATE_LIMITS": "on",
        }

    def __enter__(self):
        with ExitStack() as stack:
            # Together, so that both want to migrate the empty database.
            with ThreadPoolExecutor() as threads:
                list(threads.map(stack.enter_context, self.machines))
            self.players = [Player(self.machines[n % 2], f"player{n}") for n in range(4)]
            self.database.rows("UPDATE accounts_user SET is_staff = true, is_superuser = true")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def pids(self, child):
        machines = self.machines[:1] if child == "beat" else self.machines
        return [machine.pid(child) for machine in machines]

    def logged(self, text):
        return sum(machine.log.count(text) for machine in self.machines)

    def kill(self, child):
        """kill -9 it on every machine, and return once `serve` has started another."""
        killed = self.pids(child)
        for pid in killed:
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not set(killed) & set(self.pids(child)), f"a new {child}")
        return killed

    def queue(self, task, *arguments):
        with Celery(broker=self.broker.url, set_as_current=False, fixups=[]) as app:
            app.conf.broker_transport_options = {"global_keyprefix": f"{self._queue}:"}
            app.send_task(task, arguments, queue=self._queue)

    def queue_until(self, condition, task, *arguments):
        """One message may not do: a busy worker can take it, and sit on it."""
        wait_for(lambda: condition() or self.queue(task, *arguments), f"a worker to start {task}")

    @contextmanager
    def holding(self, lock, *values):
        """Take a lock, and yield a function that counts those who wait behind it."""
        connection = self.database.connect()
        try:
            connection.execute(lock, values)
            holder = connection.info.backend_pid
            yield lambda: len(self.database.rows(WAITING, holder))
        finally:
            connection.close()


WAITING = """
    WITH RECURSIVE line(pid) AS (
        SELECT %s::int
        UNION
        SELECT a.pid FROM pg_stat_activity a, line
        WHERE line.pid = ANY(pg_blocking_pids(a.pid)) AND a.backend_type = 'client backend'
    )
    SELECT pid FROM line OFFSET 1
"""


@contextmanager
def paused(pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def running_in(groups):
    """The processes of these process groups, leaving out the dead that nobody has reaped."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _parent, group = stat.read_text().rpartition(")")[2].split()[:3]
            if int(group) in groups and state != "Z":
                found.append(int(stat.parent.name))
    return found
