from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from leaderboards.duels.models import Lobby


@contextmanager
def lobby(slug: str) -> Iterator[None]:
    """A transaction that has a variant's duels and ratings to itself.

    Locking duels would not do: two seekers who both find none would each open one.
    """
    with transaction.atomic():
        Lobby.objects.select_for_update().get_or_create(variant_slug=slug)
        yield
