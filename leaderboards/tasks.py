from celery import shared_task

from leaderboards.boards import services as boards
from leaderboards.competitions import services as competitions
from leaderboards.daily import services as daily
from leaderboards.duels import services as duels


@shared_task
def sweep_duels() -> None:
    duels.sweep()


@shared_task
def sweep_daily() -> None:
    daily.sweep()


@shared_task
def sweep_competitions() -> None:
    competitions.sweep()


@shared_task
def sweep_boards() -> None:
    boards.sweep()
