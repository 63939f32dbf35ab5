from typing import Any

from rest_framework.pagination import CursorPagination
from rest_framework.response import Response


class Pages(CursorPagination):
    """A cursor, so that a page costs the same however deep it is and new rows shift nothing."""

    ordering = "-started_at"
    page_size = 50

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "results": data})
