"""A way to a shared server that a test can cut, as if the server had stopped."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.servers import free_port

POLL_SECONDS = 0.1


class Relay:
    """Use in a `with` block, and connect to its `url`."""

    def __init__(self, url, default_port):
        target = urlsplit(url)
        self._target = (target.hostname, target.port or default_port)
        self._port = free_port()
        login, at, _ = target.netloc.rpartition("@")
        self.url = target._replace(netloc=f"{login}{at}127.0.0.1:{self._port}").geturl()
        self._cut = threading.Event()
        self._threads = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()

    def start(self):
        self._cut.clear()
        self._run(self._accept, socket.create_server(("127.0.0.1", self._port)))

    def crash(self):
        """Drop every connection, and refuse new ones."""
        self._cut.set()
        while self._threads:
            self._threads.pop(0).join()

    def _run(self, work, connection):
        thread = threading.Thread(target=work, args=[connection], daemon=True)
        thread.start()
        self._threads.append(thread)

    def _readable(self, *sockets):
        while not self._cut.is_set():
            yield from select.select(sockets, [], [], POLL_SECONDS)[0]

    def _accept(self, listener):
        with listener:
            for _ in self._readable(listener):
                self._run(self._carry, listener.accept()[0])

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self._target) as server:
            for source in self._readable(client, server):
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)
