"""Making and revoking API tokens. Each function that makes one returns its only copy."""

from django.db import transaction
from knox.models import AuthToken

from accounts.models import User
from accounts.tokens.models import NamedToken

MAX_NAMED = 20
MAX_UNNAMED = 50


class TooManyTokens(Exception):
    def __init__(self) -> None:
        super().__init__(f"You have {MAX_NAMED} named tokens already. Revoke one to make another.")


@transaction.atomic
def create(player: User, name: str) -> str:
    """A token that lasts until it is revoked."""
    _lock(player)
    if NamedToken.objects.filter(user=player).count() >= MAX_NAMED:
        raise TooManyTokens
    _, token = NamedToken.objects.create(player, name=name)
    return str(token)


@transaction.atomic
def issue(player: User) -> str:
    """A token for a script that gave a password. It may ask on every run, so old ones make way."""
    _lock(player)
    unnamed = AuthToken.objects.filter(user=player, namedtoken=None)
    oldest = unnamed.order_by("-created").values_list("pk", flat=True)[MAX_UNNAMED - 1 :]
    unnamed.filter(pk__in=list(oldest)).delete()
    _, token = AuthToken.objects.create(player)
    return str(token)


def revoke(player: User, key: str) -> bool:
    """Revoke the token that begins with ``key``, and say whether the player had one."""
    deleted, _ = AuthToken.objects.filter(user=player, token_key=key).delete()
    return bool(deleted)


def revoke_all(player: User) -> bool:
    """Says whether there were any."""
    deleted, _ = AuthToken.objects.filter(user=player).delete()
    return bool(deleted)


def _lock(player: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=player.pk)
