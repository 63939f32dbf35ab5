"""Daily deals are made and closed by a sweep. The right to change one is the right to void it."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from games.admin import ReadOnly
from leaderboards.admin_tools import AdminWithTools, ReasonForm
from leaderboards.daily import services
from leaderboards.daily.models import Daily


@admin.register(Daily)
class DailyAdmin(ReadOnly, AdminWithTools[Daily]):
    list_display = ("day", "variant_slug", "closed_at", "voided_at")
    list_filter = ("variant_slug",)
    fields = (*list_display, "void_reason")
    ordering = ("-day", "variant_slug")
    tools = ("void",)

    def buttons(self, request: HttpRequest, obj: Daily) -> list[tuple[str, str]]:
        may_void = self.may_act(request) and not obj.is_void
        return [("Void", self.url("void", obj))] if may_void else []

    def void(self, request: HttpRequest, daily: Daily) -> HttpResponse:
        return self.confirm(
            request,
            daily,
            services.void,
            title="Void",
            effect="For a day that the site itself spoiled. Nobody will be ranked, timed games in "
            "play will end, and their players will be told. Streaks stand. This cannot be undone.",
            done="Voided: {reason}",
            form_class=ReasonForm,
        )
