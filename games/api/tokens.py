from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.tokens import services
from games.api.serializers import CredentialsSerializer, TokenSerializer


class WrongCredentials(exceptions.APIException):
    status_code = 400
    default_code = "wrong_credentials"
    default_detail = "That username and password do not match an account."


class TokenView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)
    rate_limits = {"post": limits.PASSWORDS}

    @extend_schema(summary="Get a token", request=CredentialsSerializer, responses=TokenSerializer)
    def post(self, request: Request) -> Response:
        credentials = CredentialsSerializer(data=request.data)
        credentials.is_valid(raise_exception=True)
        # Through allauth, so that failures here count towards the login page's limit.
        try:
            user = get_adapter().authenticate(request._request, **credentials.validated_data)
        except ValidationError as error:
            raise exceptions.Throttled(limits.LOCKOUT_SECONDS, error.messages[0]) from error
        if user is None or not user.is_active:
            raise WrongCredentials
        return Response({"token": services.issue(user)}, headers={"Cache-Control": "no-store"})
