"""Examining a copied win on a deal that many have played."""

import time
from copy import copy
from datetime import timedelta
from statistics import median
from uuid import uuid4

from accounts.models import User
from benchmarks.players import WrongAnswerError, winning_line
from games import engine
from games.models import Game, Move
from games.services import dealing, examining, playing

WITH_LOGS = 100
"""Only the games nearest in score have their logs read, so only those are given one."""
REPEATS = 9


def time_in_a_crowd(slug: str, crowd: int) -> float:
    """The median CPU time in milliseconds, which includes the database only on SQLite."""
    player, rival = (User.objects.create_user(f"{name}_{slug}") for name in ("copier", "crowd"))
    seed, line = winning_line(slug)
    game = dealing.start(player, dealing.known_deal(engine.VARIANTS[slug], seed))
    game = playing.act(player, game.pk, seq=0, actions=line).game
    game.deal.par_line = " ".join(line)
    others = [copy(game) for _ in range(crowd)]
    for index, other in enumerate(others):
        other.pk, other.player, other.score = uuid4(), rival, game.score - index
        other.finished_at = game.started_at - timedelta(seconds=index)
        other.verification = Game.Verification.VERIFIED
    Game.objects.bulk_create(others)
    log = list(game.moves.values("seq", "sent", "action", "ms"))
    Move.objects.bulk_create(Move(game=other, **row) for other in others[:WITH_LOGS] for row in log)

    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        signs = examining.examine(game)
        times.append(time.process_time() - start)
        if "earlier_game" not in dict(signs):
            raise WrongAnswerError(f"A copied game of {slug} got only {signs}.")
    return median(times) * 1000
