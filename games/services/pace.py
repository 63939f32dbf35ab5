"""Spotting a pace that no hand can reach. It is a flag for staff to judge, and never a ban."""

from games.models import Game

RUN = 25
RUN_MS = 2500
"""Ten cards a second, kept up for this long, is beyond the fastest run to the foundations."""


def is_inhuman(game: Game) -> bool:
    # Draws and undos can be a held key, and a batch or Finish shares one time among its moves.
    by_hand = game.moves.filter(by_finish=False, batched=False, action__contains="-")
    times = list(by_hand.order_by("seq").values_list("ms", flat=True))
    return any(last - first < RUN_MS for first, last in zip(times, times[RUN:], strict=False))
