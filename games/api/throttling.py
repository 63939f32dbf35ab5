from django.views import View
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts import limits
from games.api.permissions import viewer


class Throttle(BaseThrottle):
    """Counts each request towards the limit that its view's ``rate_limits`` gives its handler.

    That is a viewset's action, or else the method in lower case. By default a POST counts as an
    upload, so that a new route cannot fill the database unchecked.
    """

    seconds = 0

    def allow_request(self, request: Request, view: View) -> bool:
        handler = getattr(view, "action", None) or str(request.method).lower()
        default = limits.UPLOADS if request.method == "POST" else limits.REQUESTS
        limit = getattr(view, "rate_limits", {}).get(handler, default)
        self.seconds = limit.spend(request._request, viewer(request))
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
