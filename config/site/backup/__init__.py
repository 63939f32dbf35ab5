"""A whole site in one file, which either kind of database can write and read."""

from config.site.backup.archive import BackupError
from config.site.backup.restoring import restore
from config.site.backup.saving import save

__all__ = ["BackupError", "restore", "save"]
