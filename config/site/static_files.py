"""Collects hashed, compressed static files into the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

UNUSED = [
    "rest_framework",  # The browsable API is switched off.
    *("django_htmx/ext/*", "htmx-4*"),
    # The API reference needs only Swagger UI's bundle and style sheet.
    *("redoc", "swagger-ui*.map", "swagger-ui-standalone-*", "oauth2-redirect.*"),
]


def collect() -> None:
    """Compressing is slow, so do nothing unless a file has changed since the last time."""
    stamp = Path(settings.STATIC_ROOT) / ".fingerprint"
    fingerprint = _fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    # Clearing, because collectstatic goes by dates and would miss a downgrade.
    stamp.parent.mkdir(exist_ok=True)
    call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    files = {
        storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)
    }
    for file in sorted(files):
        digest.update(file.encode() + Path(file).read_bytes())
    return digest.hexdigest()
