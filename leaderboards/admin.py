"""Each kind of contest registers its own admin pages."""

from leaderboards.boards import admin as boards
from leaderboards.competitions import admin as competitions
from leaderboards.daily import admin as daily
from leaderboards.duels import admin as duels
from leaderboards.judging import admin as judging

__all__ = ["boards", "competitions", "daily", "duels", "judging"]
