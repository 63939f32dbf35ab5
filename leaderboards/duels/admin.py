"""Staff can look at duels and void them. They play too, so an open one shows no player or link."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin import ReadOnly
from leaderboards.admin_tools import AdminWithTools, ReasonForm
from leaderboards.duels import selectors, services
from leaderboards.duels.models import Duel, Seat

DUEL_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class SeatInline(ReadOnly, admin.TabularInline[Seat, Duel]):
    model = Seat
    fields = ("player", "game", "outcome")


@admin.register(Duel)
class DuelAdmin(ReadOnly, AdminWithTools[Duel]):
    list_display = ("created_at", "variant_slug", "kind", "status")
    list_filter = ("variant_slug", "kind", "status")
    fields = (*list_display, "expires_at", "withdrawn", "closed_at", "void_reason")
    ordering = ("-created_at",)
    show_full_result_count = False
    search_fields = ("id",)
    search_help_text = "A duel's address, or a time (2030-01-31 18:05) for those then in play."
    tools = ("void",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Duel], search_term: str
    ) -> tuple[QuerySet[Duel], bool]:
        if found := DUEL_ID.search(search_term):
            return queryset.filter(pk=found[0]), False
        try:
            moment = forms.DateTimeField(required=False).clean(search_term)
        except ValidationError:
            self.message_user(request, "That is neither a duel's address nor a time.", "warning")
            return queryset.none(), False
        return selectors.in_play_at(queryset, moment) if moment else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter typed into the address could spell out a link, a seed or a name.
        return lookup.partition("__")[0] in self.list_filter

    def get_inlines(self, request: HttpRequest, obj: Duel | None = None) -> list[Any]:
        return [SeatInline] if obj and not obj.is_open else []

    def buttons(self, request: HttpRequest, obj: Duel) -> list[tuple[str, str]]:
        may_void = self.may_act(request) and not obj.is_void
        return [("Void", self.url("void", obj))] if may_void else []

    def void(self, request: HttpRequest, duel: Duel) -> HttpResponse:
        return self.confirm(
            request,
            duel,
            services.void,
            title="Void",
            effect="For a duel that the site itself spoiled. It will count for nobody, ratings "
            "will be as if it had never been, and its players will be told. This cannot be undone.",
            done="Voided: {reason}",
            form_class=ReasonForm,
        )
