"""A verification and a move, side by side in one process."""

import time
from statistics import median

from accounts.models import User
from benchmarks.inside.people import client_of
from benchmarks.players import WrongAnswerError, winning_line
from games import engine
from games.models import Game
from games.services import dealing, playing, verifying

ACTIONS = 200
GAMES = 30
TIMED_MOVES = 10


def log_of(slug: str) -> tuple[str, list[str]]:
    """200 actions: a winning line that stops short, padded with undos if need be, and End."""
    seed, line = winning_line(slug)
    line = line[:-1]
    return seed, [*[*line, *["undo", line[-1]] * ACTIONS][: ACTIONS - 1], "end"]


def times(slug: str) -> tuple[float, float]:
    """The medians, in milliseconds, of a move through the page and of a verification."""
    player = User.objects.create_user(f"verified_{slug}")
    client, (seed, log) = client_of(player), log_of(slug)
    deal = dealing.known_deal(engine.VARIANTS[slug], seed)
    moves, verifications = [], []
    for _ in range(GAMES):
        game = dealing.start(player, deal)
        for seq, action in enumerate(log[:TIMED_MOVES]):
            form = {"seq": seq, "action": f"{action}!"}
            start = time.perf_counter()
            client.post(f"/games/{game.pk}/act/", form, headers={"HX-Request": "true"})
            moves.append(time.perf_counter() - start)
        playing.act(player, game.pk, seq=TIMED_MOVES, actions=log[TIMED_MOVES:])
        start = time.perf_counter()
        verifying.verify(game.pk)
        verifications.append(time.perf_counter() - start)
        game.refresh_from_db()
        if (game.seq, game.verification) != (ACTIONS, Game.Verification.VERIFIED):
            raise WrongAnswerError(f"A game of {game.seq} actions is {game.verification!r}.")
    return median(moves) * 1000, median(verifications) * 1000
