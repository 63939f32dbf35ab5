"""Every error leaves the API as ``{"error": {"code", "message"}}``."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import (
    PermissionDenied,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.refusal import Refusal


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"
    default_detail = "The request is too large."


def body(code: str, message: str) -> dict[str, Any]:
    # A message may quote the request, and JSON can carry half characters that UTF-8 cannot.
    return {"error": {"code": code, "message": message.encode(errors="replace").decode()}}


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = "The API has no such route. Check the address, which ends with a slash."
    return JsonResponse(body("not_found", message), status=404)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response(body(error.code, str(error)), error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied(*error.args)
    elif isinstance(error, RecursionError):
        error = exceptions.ParseError("The body is nested too deeply.")
    elif isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = TooLarge()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", None) or error.default_code
        response.data = body(code, " ".join(_sentences(error.detail)))
        if isinstance(error, exceptions.Throttled):
            response.setdefault("Retry-After", "60")
    return response


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            name = f"{field}[{key}]" if field else key
            yield from _sentences(value, "" if key == "non_field_errors" else name)
    elif isinstance(detail, list):
        for item in detail:
            yield from _sentences(item, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
