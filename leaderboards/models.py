"""Each kind of contest keeps its models in its own package. Django finds them through this one."""

from leaderboards.boards import models as boards
from leaderboards.competitions import models as competitions
from leaderboards.daily import models as daily
from leaderboards.duels import models as duels
from leaderboards.judging import models as judging

__all__ = ["boards", "competitions", "daily", "duels", "judging"]
