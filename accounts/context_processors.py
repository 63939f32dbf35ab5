from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """The current player, looked up only if a template asks. It is falsy for a new visitor."""
    return {"player": SimpleLazyObject(lambda: current_player(request))}


def mail(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}
