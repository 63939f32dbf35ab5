from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """The current player, looked up only if a template asks. It is falsy for a new visitor."""
    return {"player": SimpleLazyObject(lambda: current_player(request))}
