from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from leaderboards.admin_tools import AdminWithTools
from leaderboards.competitions.admin.forms import SeriesForm, SkippedWeekForm
from leaderboards.competitions.models import Series, SkippedWeek
from leaderboards.competitions.services import weekly


class SkippedWeekInline(admin.TabularInline[SkippedWeek, Series]):
    model = SkippedWeek
    form = SkippedWeekForm
    fields = ("day",)
    ordering = ("day",)
    extra = 1


@admin.register(Series)
class SeriesAdmin(AdminWithTools[Series]):
    form = SeriesForm
    inlines = (SkippedWeekInline,)
    list_display = ("name", "variant_slug", "weekday", "local_time", "time_zone", "is_active")
    ordering = ("-is_active", "name")
    fieldsets = (
        (None, {"fields": ("name", "is_active", "best_weeks")}),
        (
            "Rules",
            {
                "fields": ("variant_slug", "rounds", "time_limit", "club"),
                "description": "Changes to rules and times apply to weeks that have not opened. "
                "A club's other weeks stay private, and count in the season only while it is the "
                "series' club.",
            },
        ),
        ("Times", {"fields": ("weekday", "local_time", "time_zone", "length_hours", "starts_on")}),
    )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        weekly.replan(form.instance)

    def buttons(self, request: HttpRequest, obj: Series) -> list[tuple[str, str]]:
        query = {"series__id__exact": str(obj.pk)}
        return [("Weeks", reverse("admin:leaderboards_competition_changelist", query=query))]
