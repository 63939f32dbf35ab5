from typing import Any

from django.core.management.base import BaseCommand

from leaderboards import rebuilding


class Command(BaseCommand):
    help = "Work out ratings, leaderboards, standings and seasons afresh. Safe while the site runs."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuilding.rebuild_all()
        self.stdout.write(
            "Rebuilt the ratings, the leaderboards, the standings and the season tables."
        )
