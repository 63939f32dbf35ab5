"""Staff can look at duels. They may be playing too, so an open one shows no player or link."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.admin import ReadOnly
from leaderboards.duels.models import Duel, Seat


class SeatInline(ReadOnly, admin.TabularInline[Seat, Duel]):
    model = Seat
    fields = ("player", "game", "outcome")


@admin.register(Duel)
class DuelAdmin(ReadOnly, admin.ModelAdmin[Duel]):
    list_display = ("created_at", "variant_slug", "kind", "status")
    list_filter = ("variant_slug", "kind", "status")
    fields = (*list_display, "expires_at", "closed_at")
    ordering = ("-created_at",)
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter typed into the address could spell out a link, a seed or a name.
        return lookup.partition("__")[0] in self.list_filter

    def get_inlines(self, request: HttpRequest, obj: Duel | None = None) -> list[Any]:
        return [SeatInline] if obj and not obj.is_open else []
