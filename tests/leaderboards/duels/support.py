"""Duels for tests, played through the services that the site itself uses."""

from games.engine import VARIANTS
from games.models import Game
from games.services import verifying
from leaderboards.duels import services
from tests.support.games import play, pool_deal

KLONDIKE = VARIANTS["klondike"]
SCORING, IDLE = "AS-f end", "draw end"


def seek(player):
    """Find an opponent. A new duel gets deal 1, where SCORING makes 20 points and IDLE none."""
    pool_deal(seed="1")
    return services.find(player, KLONDIKE)


def finish(seat, actions=IDLE, **tampering):
    """Play and verify a seat's game, which closes its duel if that is due."""
    play(seat.game, actions)
    Game.objects.filter(pk=seat.game_id).update(**tampering)
    verifying.verify(seat.game_id)
    return seat


def finished_duel(winner, loser):
    first, second = seek(winner), seek(loser)
    finish(first, SCORING)
    finish(second)
    first.duel.refresh_from_db()
    return first.duel


def outcomes(duel):
    return list(duel.seats.order_by("-is_host").values_list("outcome", flat=True))


def inbox(player):
    return [notice.message for notice in player.notices.order_by("pk")]
