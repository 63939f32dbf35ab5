"""Every form does its work once, however often one press of its button arrives.

Django masks the CSRF token afresh for each page that it draws, so the token, the address and the
fields together name one press. The first request to claim that name runs. Any other waits for it,
and gets the same answer with the same cookies.
"""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from http import HTTPStatus
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH

REMEMBERED_SECONDS = 15 * 60
CLAIMED_SECONDS = 60
"""After this, the request that made a claim is taken to have died."""
LOOK_EVERY_SECONDS = 0.05
WORKING = b""
SALT_BYTES = 16


class OnePressMiddleware:
    """It stands outside the session and CSRF middleware, so as to see the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_a_form(request):
            return self.get_response(request)
        press = _name_of(request)
        key = f"press:{hashlib.sha256(press).hexdigest()}"
        while not cache.add(key, WORKING, CLAIMED_SECONDS):
            if sealed := cache.get(key):
                repeated = _repeat(request, json.loads(_unseal(press, sealed)))
                return self.get_response(request) if repeated is None else repeated
            time.sleep(LOOK_EVERY_SECONDS)
        answer = None
        try:
            response, answer = self._first_press(request)
        finally:
            if answer:
                cache.set(key, _seal(press, json.dumps(answer).encode()), REMEMBERED_SECONDS)
            else:
                cache.delete(key)
        return response

    def _first_press(self, request: HttpRequest) -> tuple[HttpResponseBase, dict[str, Any] | None]:
        """The response, and what to remember of it: nothing, if trying again could go better."""
        statements = set()

        def watch(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            statements.add(sql[:6])
            return execute(sql, *arguments)

        with connection.execute_wrapper(watch):
            response = self.get_response(request)
        wrote = not statements.isdisjoint({"INSERT", "UPDATE", "DELETE"})
        worked = response.has_header("Location") or (
            wrote and response.status_code == HTTPStatus.OK
        )
        if not worked or not isinstance(response, HttpResponse):
            return response, None
        renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
        return response, {
            "browser": [_browser(request), renewed and renewed.value],
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
            "content": response.content.decode("latin-1"),
        }


def _is_a_form(request: HttpRequest) -> bool:
    """A page's own form. The table and the API make retries safe by `seq`, at no cost to a move."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    return (
        request.method == "POST"
        and "HX-Request" not in request.headers
        and not request.path.startswith("/api/")
        # A view may want to refuse a huge request unread.
        and str(length).isdecimal()
        and int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _name_of(request: HttpRequest) -> bytes:
    """Not by the body, since a browser gives each multipart request a new boundary."""
    name = hashlib.sha256(json.dumps([request.get_full_path(), *request.POST.lists()]).encode())
    for _, files in request.FILES.lists():
        for file in files:
            name.update(file.read())
            file.seek(0)
    return name.digest()


def _browser(request: HttpRequest) -> str | None:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME)


def _repeat(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse | None:
    # Only to the same browser, or a stranger's page could have it take the stranger's login.
    if not _browser(request) or _browser(request) not in answer["browser"]:
        return None
    content = answer["content"].encode("latin-1")
    response = HttpResponse(content, status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.update(SimpleCookie(cookie))
    return response


def _seal(press: bytes, answer: bytes) -> bytes:
    """An answer may hold a session or a new API token, so only the press itself can read it."""
    salt = secrets.token_bytes(SALT_BYTES)
    return salt + _masked(press + salt, answer)


def _unseal(press: bytes, sealed: bytes) -> bytes:
    return _masked(press + sealed[:SALT_BYTES], sealed[SALT_BYTES:])


def _masked(key: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_256(key).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
