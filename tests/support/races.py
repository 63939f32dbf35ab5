"""Real threads, each with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def on_own_connection(call):
    try:
        return call()
    finally:
        connection.close()


def together(calls):
    """Make the calls at the same moment, and return their results in order."""
    barrier = Barrier(len(calls))

    def run(call):
        connection.ensure_connection()
        barrier.wait(30)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: on_own_connection(lambda: run(call)), calls))
