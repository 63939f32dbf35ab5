from typing import Any

from django.core.management.base import BaseCommand

from games import engine
from leaderboards.boards import services as boards
from leaderboards.competitions.models import Series
from leaderboards.competitions.services import seasons
from leaderboards.duels import services as duels


class Command(BaseCommand):
    help = "Work out ratings, leaderboards and season tables afresh. Safe while the site runs."

    def handle(self, *args: Any, **options: Any) -> None:
        # The boards come first: moving a rating relies on their tallies being right.
        boards.rebuild()
        for slug in engine.VARIANTS:
            duels.rebuild_ratings(slug)
        for series in Series.objects.all():
            seasons.rebuild(series.pk)
        self.stdout.write("Rebuilt the ratings, the leaderboards and the season tables.")
