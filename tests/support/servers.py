"""Servers of a test's own, which it may stop and start. Use each in a `with` block."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.site import wait_for


def free_port():
    """Below the ports that the system hands out, so it stays free while its server is down."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Server:
    crash_signal = signal.SIGKILL
    user = None

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="evenhand-server-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self.folder)

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)

    def start(self):
        self.process = self._spawn(self.command())
        wait_for(self._ready, f"{type(self).__name__} to answer")

    def crash(self):
        if self.process:
            self.process.send_signal(self.crash_signal)
            self.process.wait(60)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def _spawn(self, command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, user=self.user, stdout=log, stderr=log
            )

    def _ready(self):
        assert self.process.poll() is None, self.log
        with suppress(psycopg.OperationalError, redis.RedisError):
            self.ping()
            return True
        return False


class Postgres(Server):
    # An immediate shutdown: no checkpoint, so the next start recovers as from a crash.
    crash_signal = signal.SIGQUIT
    user = "nobody" if os.geteuid() == 0 else None

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        super().prepare()
        options = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale"]
        initdb = self._spawn([self._program("initdb"), "--no-sync", *options, "data"])
        assert initdb.wait(120) == 0, self.log

    def command(self):
        # -F skips fsync, which matters only when the whole machine stops.
        return [self._program("postgres"), "-F", "-D", "data", "-p", str(self.port), "-k", ""]

    def connect(self, **options):
        return psycopg.connect(self.url, **options)

    def ping(self):
        self.connect().close()

    def rows(self, query, *values):
        with self.connect() as connection:
            cursor = connection.execute(query, values)
            return [] if cursor.description is None else cursor.fetchall()

    @staticmethod
    def _program(name):
        debian = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
        return debian or name


class Redis(Server):
    """It saves nothing, so a crash loses every queued job."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()
