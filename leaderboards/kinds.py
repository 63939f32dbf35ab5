"""The policy of each kind of contest."""

from games import kinds
from games.models import Game
from leaderboards.boards import services as boards
from leaderboards.competitions import services as competitions
from leaderboards.competitions import views as competition_views
from leaderboards.competitions.services import organising
from leaderboards.daily import services as daily
from leaderboards.daily import views as daily_views
from leaderboards.duels import services as duels
from leaderboards.duels import views as duel_views

kinds.POLICIES[Game.Kind.DUEL] = kinds.Policy(
    ranked=True,
    may_ask_solver=False,
    reveals_at_finish=False,
    secret_score=True,
    settle=duels.settle,
    revise=duels.revise,
    panel=duel_views.panel,
)
kinds.POLICIES[Game.Kind.DAILY] = kinds.Policy(
    ranked=True,
    may_ask_solver=False,
    reveals_at_finish=False,
    settle=daily.settle,
    revise=boards.revise,
    panel=daily_views.panel,
)
kinds.POLICIES[Game.Kind.COMPETITION] = kinds.Policy(
    ranked=True,
    may_ask_solver=False,
    reveals_at_finish=False,
    settle=competitions.settle,
    revise=organising.revise,
    panel=competition_views.panel,
)
