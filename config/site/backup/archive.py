"""The backup file: JSON lines, gzipped.

A header comes first. Each table is then an object followed by its rows, which are lists. An
object with the number of rows comes last. A release that changes any of this raises FORMAT, and
goes on reading the formats before it.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, time
from pathlib import Path
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from config.environment import private_file

FORMAT = 1
OPENING = b'{"evenhand_backup":'


class BackupError(Exception):
    """The message is for the admin."""


class Encoder(DjangoJSONEncoder):
    """Writes what a field's `to_python` reads back."""

    def default(self, o: Any) -> Any:
        if isinstance(o, date | time):
            return o.isoformat()  # Django's own encoder drops microseconds.
        if isinstance(o, bytes | memoryview):
            return base64.b64encode(o).decode()
        return super().default(o)


@contextmanager
def writing(path: Path, header: dict[str, Any]) -> Iterator[Callable[[object], object]]:
    """Gives a function that writes one line."""
    if path.exists() and not (path.is_file() and (_is_backup(path) or not path.stat().st_size)):
        raise BackupError(f"{path} exists and is not a backup, so it was left alone.")
    encode = Encoder(separators=(",", ":")).encode
    with private_file(path) as file, gzip.open(file, "wt", 6, encoding="ascii") as text:
        text.write(encode({"evenhand_backup": FORMAT} | header) + "\n")
        yield lambda line: text.write(encode(line) + "\n")


def read_header(path: Path) -> dict[str, Any]:
    """Reads the file to its end too, so that damage is found before anything is changed."""
    if not _is_backup(path):
        raise BackupError(f"{path} is not an Evenhand backup, or its start is damaged.")
    with _reading(path) as file:
        header: dict[str, Any] = json.loads(file.readline())
        if header["evenhand_backup"] > FORMAT:
            raise BackupError(
                f"{path} has format {header['evenhand_backup']}, from a newer Evenhand. "
                "Upgrade, then restore it."
            )
        while file.read(1 << 20):
            pass
    return header


def read_tables(path: Path) -> Iterator[tuple[dict[str, Any], Iterator[list[Any]]]]:
    """Each table's heading and its rows, which must be used up before the next table."""
    lines = _lines(path)
    next(lines)
    heading: Any = next(lines, {})
    count = 0

    def rows() -> Iterator[list[Any]]:
        nonlocal heading, count
        line: Any
        while isinstance(line := next(lines, {}), list):
            count += 1
            yield line
        heading = line

    while "table" in heading:
        yield heading, rows()
    if heading != {"rows": count}:
        raise BackupError(f"{path} is cut short or damaged: rows are missing.")


def _lines(path: Path) -> Iterator[Any]:
    with _reading(path) as file:
        yield from map(json.loads, file)


@contextmanager
def _reading(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as file:
            yield file
    except (EOFError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"{path} is cut short or damaged: {error}") from None


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(OPENING)) == OPENING
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False
