"""The list of variants."""

import reprlib
from typing import Any

from games.engine.errors import InvalidDealError
from games.engine.variant import Variant
from games.engine.variants.addiction import Addiction
from games.engine.variants.crescent import Crescent
from games.engine.variants.freecell import FreeCell
from games.engine.variants.klondike import Klondike

_ALL: tuple[Variant[Any], ...] = (
    Klondike(),
    Addiction(),
    FreeCell(),
    Crescent(),
)

VARIANTS: dict[str, Variant[Any]] = {variant.slug: variant for variant in _ALL}
"""The rules that new games use. A later version in the list replaces an earlier one here."""

_VERSIONS = {(variant.slug, variant.rules): variant for variant in _ALL}
_SLUGS = {name: variant.slug for variant in _ALL for name in (variant.slug, *variant.aliases)}


def get_variant(name: str, rules: int | None = None) -> Variant[Any]:
    """Find a variant by any of its names, at its newest rules version or a given one."""
    slug = _SLUGS.get(name.strip().lower())
    if slug is None:
        raise InvalidDealError(
            f"There is no variant {reprlib.repr(name)}. Choose from {', '.join(VARIANTS)}."
        )
    if rules is None:
        return VARIANTS[slug]
    if (slug, rules) not in _VERSIONS:
        raise InvalidDealError(f"{VARIANTS[slug].name} has no rules version {rules}.")
    return _VERSIONS[slug, rules]
