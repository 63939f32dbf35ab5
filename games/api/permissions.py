from typing import cast

from django.conf import settings
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from accounts.models import User


def player(request: Request) -> User:
    """The caller of a route that requires a login."""
    return cast("User", request.user)


def viewer(request: Request) -> User | None:
    """The caller of a route that a visitor may read."""
    return request.user if request.user.is_authenticated else None


def has_token(request: Request) -> bool:
    return request.auth is not None


def check_may_play_ranked(request: Request) -> None:
    if has_token(request) and not settings.RANKED_API:
        raise PermissionDenied(
            "This site does not allow ranked play with a token. Play in the browser.",
            code="ranked_api_off",
        )
