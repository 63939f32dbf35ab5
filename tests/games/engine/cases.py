"""The worked cases of the rules. A variant joins by adding its file to the data folder."""

import json
from pathlib import Path

from games.engine import VARIANTS, play

DATA = Path(__file__).parents[2] / "data"

CASES = {
    slug: [
        json.loads(line)
        for line in (DATA / "conformance" / f"{slug}.jsonl").read_text("utf-8").splitlines()
    ]
    for slug in VARIANTS
}


def deal(case):
    return play(case["variant"], seed=case.get("seed", ""), deck=case.get("deck"))


def won_cases(slug):
    return [case for case in CASES[slug] if case.get("won")]


def vocabulary(variant):
    """Every move in full form that the notation can express, legal or not."""
    return [*variant.words, *(f"{s}-{p}" for s in variant.sources for p in variant.places)]
