from typing import Any

from django.core.management.base import BaseCommand

from games import engine
from leaderboards.boards import services as boards
from leaderboards.competitions.models import Competition
from leaderboards.competitions.services import scoring
from leaderboards.duels import services as duels


class Command(BaseCommand):
    help = "Work out ratings, leaderboards, standings and seasons afresh. Safe while the site runs."

    def handle(self, *args: Any, **options: Any) -> None:
        # The boards come first: moving a rating relies on their tallies being right.
        boards.rebuild()
        for slug in engine.VARIANTS:
            duels.rebuild_ratings(slug)
        for competition in Competition.objects.all():
            scoring.recount(competition)
        self.stdout.write(
            "Rebuilt the ratings, the leaderboards, the standings and the season tables."
        )
