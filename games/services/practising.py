"""Starting practice games."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games.engine.variant import Variant
from games.models import Game
from games.services import dealing, playing


@transaction.atomic
def start(
    player: User, variant: Variant[Any], *, seed: str = "", time_limit: int | None = None
) -> Game:
    deal = dealing.known_deal(variant, seed) if seed else dealing.secret_deal(variant)
    return dealing.start(player, deal, time_limit=time_limit)


@transaction.atomic
def restart(game: Game) -> Game:
    """End a practice game and play its deal again from the start."""
    game = playing.end(game.pk).game
    return dealing.start(game.player, game.deal, time_limit=game.time_limit)


@transaction.atomic
def deal_again(game: Game) -> Game:
    """End a practice game and start another like it on a new deal."""
    playing.end(game.pk)
    return start(game.player, game.variant, time_limit=game.time_limit)
