"""Shuffles that anyone can check with ``sha256sum`` and that no library update can change."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256

from games.engine.cards import Card, Pile
from games.engine.errors import InvalidDealError

SEED_PATTERN = r"[A-Za-z0-9_-]{1,64}"


def order(seed: str, label: str, cards: Iterable[Card]) -> Pile:
    """Sort cards by the SHA-256 of ``{seed}:{label}:{card}``."""
    return tuple(sorted(cards, key=lambda c: sha256(f"{seed}:{label}:{c}".encode()).digest()))


def commitment(seed: str) -> str:
    """What players get in place of a secret seed, to check it against later."""
    return sha256(seed.encode()).hexdigest()


def random_seed() -> str:
    return secrets.token_hex(16)


def check_seed(seed: str) -> str:
    if not re.fullmatch(SEED_PATTERN, seed):
        raise InvalidDealError(
            "A seed is 1 to 64 letters (A to Z), digits, hyphens or underscores, with no spaces."
        )
    return seed
