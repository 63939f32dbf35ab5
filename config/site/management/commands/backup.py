import signal
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from config.site import backup, database


class Command(BaseCommand):
    help = "Write the whole site to one private file. The site can stay running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file, or a folder to put a dated file in")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"evenhand-{timezone.now():%Y%m%dT%H%M%SZ}.jsonl.gz"
        # Unwinding removes the half-written file.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped. No backup was written."))
        try:
            with database.direct_connection():
                rows = backup.save(file)
        except backup.BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {rows:,} rows to {file}. It holds secrets: keep it private.")
