"""Everything that changes a duel or a rating."""

from leaderboards.duels.services.closing import settle, sweep, void
from leaderboards.duels.services.rating import rebuild_ratings
from leaderboards.duels.services.seating import accept, challenge, find, rematch

__all__ = [
    "accept",
    "challenge",
    "find",
    "rebuild_ratings",
    "rematch",
    "settle",
    "sweep",
    "void",
]
