from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_settled
from leaderboards.competitions import services as competitions
from leaderboards.daily import services as daily
from leaderboards.duels import services as duels

SETTLERS = {
    Game.Kind.DUEL.value: duels.settle,
    Game.Kind.DAILY.value: daily.settle,
    Game.Kind.COMPETITION.value: competitions.settle,
}


@receiver(game_settled)
def hurry_the_contest(game: Game, **kwargs: Any) -> None:
    """Each contest's sweep would get there too, a few seconds later."""
    if not game.is_practice:
        SETTLERS[game.kind](game)
