from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """The current player, looked up only if a template asks. False for a new visitor."""
    # A request that was refused before the middleware ran has no user.
    return {
        "player": SimpleLazyObject(lambda: hasattr(request, "user") and current_player(request))
    }
