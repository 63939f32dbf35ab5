"""A real site to measure. DATABASE_URL and CELERY_BROKER_URL choose its servers, as in tests."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.support.site import Site

PROJECT_DIR = Path(__file__).parents[1]
CALLER = """
import django, json, pkgutil, sys
django.setup()
print(json.dumps(pkgutil.resolve_name(sys.argv[1])(*json.loads(sys.argv[2]))))
"""


@contextmanager
def running_site(**variables: str) -> Iterator[Site]:
    """`evenhand serve` with the floor's route. Keyword arguments are environment variables."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(
            folder,
            command=Path(sys.executable).with_name("django-admin"),
            DJANGO_SETTINGS_MODULE="benchmarks.inside.settings",
            PYTHONPATH=PROJECT_DIR,
            **variables,
        ) as site,
    ):
        yield site


def call(site: Site, function: str, *arguments: Any) -> Any:
    """Call "module:function" of `benchmarks.inside` in a process with the site's settings."""
    command = [sys.executable, "-c", CALLER, f"benchmarks.inside.{function}", json.dumps(arguments)]
    return json.loads(subprocess.check_output(command, env=site.environment))  # noqa: S603


def need_postgresql() -> None:
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        sys.exit("This benchmark needs PostgreSQL. Set DATABASE_URL to a server's address.")
