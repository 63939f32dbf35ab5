from typing import Any

from django.db.models import F
from knox.models import AuthToken

from accounts.models import User


def tokens_of(player: User) -> list[dict[str, Any]]:
    """Each token's ``name``, ``token_key`` and ``created``: the named first, then the newest."""
    tokens = AuthToken.objects.filter(user=player)
    rows = tokens.order_by("-created").values("token_key", "created", name=F("namedtoken__name"))
    return sorted(rows, key=lambda row: row["name"] is None)
