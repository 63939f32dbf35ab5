"""What drf-spectacular cannot work out for itself: the errors, and how a token is sent."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers


class ProblemSerializer(serializers.Serializer[None]):
    code = serializers.CharField(help_text="For programs. New codes may appear.")
    message = serializers.CharField(help_text="For people.")


class ErrorSerializer(serializers.Serializer[None]):
    error = ProblemSerializer()


def error(description: str) -> OpenApiResponse:
    return OpenApiResponse(ErrorSerializer, description)


RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


class AutoSchema(openapi.AutoSchema):
    """Adds to each operation the errors that follow from its shape."""

    def map_parsers(self) -> list[Any]:
        # Forms are read too, but only JSON is promised.
        return ["application/json"]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        places = {parameter["in"] for parameter in operation.get("parameters", ())}
        has_body = "requestBody" in operation
        has_login = bool(self.view.authentication_classes)
        errors = (
            ("400", has_body or "query" in places, "The request is not valid."),
            ("401", has_login, "The token is wrong, or the route needs a player."),
            ("403", has_login and self.method == "POST", "Not allowed, or no CSRF token."),
            ("404", bool(places), "There is no such thing, or it is not yours to see."),
            ("406", True, "The `Accept` header rules out JSON."),
            ("413", has_body, "The body is too large."),
            ("415", has_body, "The body is of a type that the API does not read."),
            ("429", True, "Too many requests."),
        )
        responses = operation["responses"]
        for status, applies, description in errors:
            if applies and status not in responses:
                responses[status] = self._get_response_for_code(  # type: ignore[no-untyped-call]
                    error(description), status
                )
        responses["429"]["headers"] = {"Retry-After": RETRY_AFTER}
        operation["responses"] = dict(sorted(responses.items()))
        return operation


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        description = "The word `Token`, a space, and your token."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }
