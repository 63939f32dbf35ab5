import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.site import backup, database


class Command(BaseCommand):
    help = "Fill an unused database, of either kind, from a file that `evenhand backup` wrote."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with database.direct_connection():
                database.wait_for_turn_to_migrate()
                key = backup.restore(file)
        except backup.BackupError as error:
            raise CommandError(f"{error}\nNothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}. Start the site, or restart it if it is running.")
        if os.environ.get("EVENHAND_SECRET_KEY", "").strip() not in {"", key}:
            self.stderr.write(
                "EVENHAND_SECRET_KEY differs from the backup's key, which will log everybody out "
                f"and lose guests their games. Unset it, to use {settings.DATA_DIR}/secret-key."
            )
