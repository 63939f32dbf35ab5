"""The starter list: proved deals that let a new site offer practice at once.

Anybody can read these files, so their deals are never ranked. `evenhand starters` writes them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from games.engine.variant import Variant
from games.solvers import Budget, Difficulty
from games.solvers.proving import Proof, prove

FOLDER = Path(__file__).parent
EACH = 40
"""Deals of each difficulty."""
SECONDS = 1


def of(variant: Variant[Any]) -> tuple[Proof, ...]:
    return _read(FOLDER / _file_name(variant))


def find(variant: Variant[Any], each: int) -> Iterator[Proof]:
    """The first deals of each difficulty that the solver wins, among seeds that count up."""
    found: Counter[str] = Counter()
    seeds = (f"starter-{number}" for number in count(1))
    while found.total() < each * len(Difficulty):
        proof = prove(variant, next(seeds), Budget(SECONDS))
        if proof and found[proof.difficulty] < each:
            found[proof.difficulty] += 1
            yield proof


def write(variant: Variant[Any], proofs: Iterable[Proof], folder: Path) -> Path:
    path = folder / _file_name(variant)
    path.write_text("".join(f"{' '.join(proof)}\n" for proof in proofs), encoding="utf-8")
    return path


def _file_name(variant: Variant[Any]) -> str:
    return f"{variant.slug}.v{variant.rules}.txt"


@cache
def _read(path: Path) -> tuple[Proof, ...]:
    rows = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return tuple(Proof(*row.split(maxsplit=2)) for row in rows)
