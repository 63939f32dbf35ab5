"""Links to Log in and Sign up that bring the reader back to where they were."""

from urllib.parse import urlencode, urlsplit

from django import template
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

register = template.Library()

NO_WAY_BACK = ("home", "account_login", "account_signup", "account_logout")


@register.simple_tag(takes_context=True)
def entrance(context: template.RequestContext, name: str, back: str = "") -> str:
    """The address of "login" or "signup", leading on to `back`, which by default is this page."""
    address = reverse(f"account_{name}")
    back = back or _page(context.request)
    is_local = url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    if not is_local or urlsplit(back).path in map(reverse, NO_WAY_BACK):
        return address
    return f"{address}?{urlencode({REDIRECT_FIELD_NAME: back}, safe='/')}"


def _page(request: HttpRequest) -> str:
    if request.path.startswith("/accounts/") and request.path != reverse("preferences"):
        # These are steps on the way in, so they hand on the page that the reader came from.
        return request.POST.get(REDIRECT_FIELD_NAME) or request.GET.get(REDIRECT_FIELD_NAME, "")
    if htmx := getattr(request, "htmx", None):
        return htmx.current_url_abs_path or ""
    # An address that answered a POST may answer nothing else.
    return request.get_full_path() if request.method in {"GET", "HEAD"} else ""
