"""The ``leaderboards/`` route, on the same selectors as the page."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import engine
from leaderboards.boards import keys, selectors


class RowSerializer(serializers.Serializer[selectors.Row]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entry.player.display_name")


class ScoreRowSerializer(RowSerializer):
    score = serializers.IntegerField(source="entry.score")
    seconds = serializers.SerializerMethodField()

    def get_seconds(self, row: selectors.Row) -> float:
        return row.entry.time_ms / 1000


class RatingRowSerializer(RowSerializer):
    rating = serializers.IntegerField(source="entry.score")
    provisional = serializers.BooleanField(source="entry.provisional")


class BoardPages(PageNumberPagination):
    page_size = selectors.PAGE_SIZE


class BoardView(APIView):
    """A page of a leaderboard, and as `you` the caller's own row, wherever it is."""

    permission_classes = (AllowAny,)

    def get(self, request: Request, variant: str, board: str) -> Response:
        if variant not in engine.VARIANTS:
            raise NotFound(f"No such variant. Choose from: {', '.join(engine.VARIANTS)}.")
        if board not in keys.TITLES:
            raise NotFound(f"No such leaderboard. Choose from: {', '.join(keys.TITLES)}.")
        serializer = RatingRowSerializer if board == "rating" else ScoreRowSerializer
        standings = selectors.standings(variant, board)
        pages: Any = BoardPages()
        rows = pages.paginate_queryset(standings, request)
        own = standings.row_of(request.user if request.user.is_authenticated else None)
        return Response(
            {
                "next": pages.get_next_link(),
                "results": serializer(rows, many=True).data,
                "you": serializer(own).data if own else None,
            }
        )


urlpatterns = [path("leaderboards/<slug:variant>/<slug:board>/", BoardView.as_view())]
