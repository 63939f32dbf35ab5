"""Players who keep moving through a fault, and write down what the site acknowledged."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from uuid import UUID

import requests

from tests.support.site import wait_for

MOVES_A_GAME = 6
THINKING_SECONDS = 0.05

UNVERIFIED = "SELECT id FROM games_game WHERE verification = 'pending'"
MOVES = """
    SELECT game_id, verification, sent FROM games_move m JOIN games_game g ON g.id = game_id
    ORDER BY m.id
"""


class Client:
    """Sends each request to the next web server, and again after a failure, as the page does."""

    def __init__(self, machines, player, ledger):
        self.failures = 0
        self._urls = itertools.cycle([machine.url for machine in machines])
        self._headers = {"Authorization": f"Token {player.token}"}
        self._ledger = ledger

    def post(self, route, **body):
        return wait_for(lambda: self._try(route, body), f"an answer from {route}")

    def act(self, game, action):
        route, body = f"games/{game['id']}/actions/", {"seq": game["seq"], "actions": [action]}
        answer = self.post(route, **body)
        self._ledger.setdefault(game["id"], []).append(action)
        assert answer["seq"] == game["seq"] + 1
        if answer["seq"] % 3 == 1:
            # As if the answer had been lost on its way.
            assert self.post(route, **body)["seq"] == answer["seq"]
        return answer

    def _try(self, route, body):
        url = f"{next(self._urls)}/api/v1/{route}"
        with suppress(requests.RequestException):
            response = requests.post(url, json=body, headers=self._headers, timeout=30)
            if response.status_code == 429:
                return None
            if response.status_code < 500:
                assert response.ok, f"{response.status_code} from {url}: {response.text}"
                return response.json()
        self.failures += 1
        return None


class Crowd:
    def __init__(self, machines, players):
        self.ledger = {}
        """Each game's acknowledged actions, in order."""
        self._machines, self._players = machines, players
        self._clients = self.clients()
        self._finished = dict.fromkeys(self._clients, 0)
        self._leaving = threading.Event()

    def clients(self):
        return [Client(self._machines, player, self.ledger) for player in self._players]

    @property
    def failures(self):
        """How many requests got a server error, or no answer."""
        return sum(client.failures for client in self._clients)

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(len(self._clients)) as threads:
            self._threads = [threads.submit(self._play, *row) for row in enumerate(self._clients)]
            try:
                yield
            finally:
                self._leaving.set()
        for thread in self._threads:
            thread.result()

    def play_on(self):
        """Return once every player has finished another game."""
        before = dict(self._finished)

        def all_have():
            for thread in self._threads:
                if thread.done():
                    thread.result()
            return all(self._finished[client] > count for client, count in before.items())

        wait_for(all_have, "play to go on")

    def check(self, rows):
        """Each game gets verified, and holds just what was acknowledged. `rows` runs a query."""
        wait_for(lambda: not rows(UNVERIFIED), "every game to be verified", timeout=120)
        saved = {game: [] for game in self.ledger}
        for key, verification, action in rows(MOVES):
            if (game := str(UUID(str(key)))) in saved:
                assert verification == "verified"
                saved[game].append(action)
        assert saved == self.ledger

    def _play(self, seed, client):
        dice = random.Random(seed)
        while not self._leaving.is_set():
            game = client.post("games/", variant="klondike", seed=str(dice.randrange(1000)))
            for _ in range(MOVES_A_GAME):
                game = client.act(game, dice.choice(sorted(game["legal"])))
                self._leaving.wait(THINKING_SECONDS)
            client.act(game, "end")
            self._finished[client] += 1
