from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.site import demo


class Command(BaseCommand):
    help = "Fill the site with demo accounts, games and contests, or take them out again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take the demo out")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        # This may be the first command that a new site runs.
        call_command("migrate", verbosity=0, interactive=False)
        self.stdout.write(self._remove() if remove else self._fill())

    def _fill(self) -> str:
        try:
            added = demo.fill()
        except demo.RealPlayersError:
            raise CommandError(
                "Real players have played ranked games here, so the demo was not added. "
                "To try it on a site of its own, set EVENHAND_DATA_DIR to an empty folder "
                "and leave DATABASE_URL unset."
            ) from None
        state = "Added the demo" if added else "The demo is already here"
        return f"{state}. `evenhand demo --remove` takes it out."

    def _remove(self) -> str:
        return "Removed the demo." if demo.remove() else "There is no demo to remove."
