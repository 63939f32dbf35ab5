"""The ``games/`` routes, on the same services as the pages."""

from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from games import engine, selectors
from games.api import errors
from games.api.negotiation import AlwaysJSON
from games.api.permissions import check_may_play_ranked, player
from games.api.serializers import (
    ActionsSerializer,
    GameSerializer,
    HintQuerySerializer,
    NewGameSerializer,
)
from games.models import Game
from games.services import finishing, playing, positions, practising

REFUSALS: dict[type[Exception], tuple[int, str]] = {
    engine.UnreadableActionError: (status.HTTP_400_BAD_REQUEST, "syntax"),
    engine.IllegalActionError: (status.HTTP_422_UNPROCESSABLE_ENTITY, "illegal"),
    playing.ConflictError: (status.HTTP_409_CONFLICT, "conflict"),
    playing.GameOverError: (status.HTTP_409_CONFLICT, "finished"),
}


class GameViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Game]):
    serializer_class = GameSerializer

    def get_queryset(self) -> QuerySet[Game]:
        if self.action in ("retrieve", "replay"):
            return selectors.visible_games(player(self.request))
        return selectors.own_games(player(self.request))

    def get_object(self) -> Game:
        return finishing.up_to_date(super().get_object())

    def list(self, request: Request) -> Response:
        games = map(finishing.up_to_date, self.paginate_queryset(self.get_queryset()) or ())
        return self.get_paginated_response([GameSerializer(game).data for game in games])

    def create(self, request: Request) -> Response:
        wish = NewGameSerializer(data=request.data)
        wish.is_valid(raise_exception=True)
        variant = engine.get_variant(wish.validated_data.pop("variant"))
        game = practising.start(player(request), variant, **wish.validated_data)
        return Response(GameSerializer(game).data, status.HTTP_201_CREATED)

    @action(detail=True, methods=["post"], url_path="actions")
    def act(self, request: Request, pk: str) -> Response:
        game = self.get_object()
        if not game.is_practice:
            check_may_play_ranked(request)
        batch = ActionsSerializer(data=request.data)
        batch.is_valid(raise_exception=True)
        outcome = playing.act(player(request), game.pk, **batch.validated_data)
        state = GameSerializer(outcome.game).data
        if outcome.error is None:
            return Response(state)
        http_status, code = REFUSALS[type(outcome.error)]
        return Response(errors.body(code, str(outcome.error)) | {"game": state}, http_status)

    @action(detail=True)
    def hint(self, request: Request, pk: str) -> Response:
        hints = positions.load(self.get_object()).hints()
        query = HintQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        n = query.validated_data["n"]
        return Response({"action": str(hints[n]) if n < len(hints) else None})

    @action(detail=True, content_negotiation_class=AlwaysJSON)
    def replay(self, request: Request, pk: str) -> HttpResponse:
        text = selectors.replay_file(self.get_object())
        if text is None:
            raise PermissionDenied("This deal is still secret, so its replay is too.", "secret")
        return HttpResponse(text, "text/plain; charset=utf-8")
