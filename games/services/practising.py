"""Starting practice games."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games.engine.variant import Variant
from games.models import DealChoice, Game
from games.services import dealing, playing, pool


@transaction.atomic
def start(
    player: User,
    variant: Variant[Any],
    *,
    seed: str = "",
    deal_choice: str = DealChoice.WINNABLE,
    time_limit: int | None = None,
) -> Game:
    if seed:
        deal = dealing.known_deal(variant, seed)
    elif deal_choice == DealChoice.RANDOM:
        deal = dealing.secret_deal(variant)
    else:
        deal = pool.take_for_practice(variant, difficulty=deal_choice)
    return dealing.start(player, deal, time_limit=time_limit, deal_choice=deal_choice)


@transaction.atomic
def restart(game: Game) -> Game:
    """End a practice game and play its deal again from the start."""
    game = playing.end(game.pk).game
    return dealing.start(
        game.player, game.deal, time_limit=game.time_limit, deal_choice=game.deal_choice
    )


@transaction.atomic
def deal_again(game: Game) -> Game:
    """End a practice game and start another like it on a new deal."""
    playing.end(game.pk)
    return start(
        game.player, game.variant, deal_choice=game.deal_choice, time_limit=game.time_limit
    )
