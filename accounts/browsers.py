"""Knowing a browser that has logged in to an account before, so no stranger can lock it out."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from accounts.models import User

COOKIE = "accounts"
KEPT = timedelta(days=365)
MOST = 30
"""A classroom's computer has seen many. The oldest are forgotten."""

View = Callable[[HttpRequest], HttpResponse]


def known_account(request: HttpRequest, login: str) -> int | None:
    """The id of the account with that username or address, if this browser has logged in to it."""
    ids = _ids(request)
    if not ids or not login.isprintable():
        return None
    named = Q(pk__in=User.objects.named(login)) | Q(email__iexact=login)
    return User.objects.filter(named, pk__in=ids).values_list("pk", flat=True).first()


def note_login(request: HttpRequest, user: User) -> None:
    vars(request)["_logged_in"] = str(user.pk)


def remember_logins(get_response: View) -> View:
    """Middleware, since the admin's login and allauth's answer in their own ways."""

    def remembering(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A login may be older than the cookie. Only a page that has read the user is asked.
        user = vars(request).get("_cached_user")
        if COOKIE not in request.COOKIES and request.method == "GET" and isinstance(user, User):
            note_login(request, user)
        if newest := vars(request).get("_logged_in"):
            response.set_signed_cookie(
                COOKIE,
                ".".join(list(dict.fromkeys([newest, *_ids(request)]))[:MOST]),
                max_age=KEPT,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return remembering


def _ids(request: HttpRequest) -> list[str]:
    signed = request.get_signed_cookie(COOKIE, "", max_age=KEPT)
    return signed.split(".") if signed else []
