"""A series as an iCalendar feed."""

from collections.abc import Callable
from datetime import UTC, timedelta

from django.core.signing import Signer
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from leaderboards.competitions.models import Competition, Series

WEEKS_KEPT = 60
REFRESH = timedelta(hours=6)


def key(series: Series) -> str:
    """Opens a club's feed, since a calendar app cannot log in. Only members are shown it."""
    return Signer(salt="competitions.calendar").signature(str(series.pk))


def path(series: Series) -> str:
    query = {"key": key(series)} if series.club_id else None
    return reverse("competitions:calendar", args=[series.pk], query=query)


def feed(series: Series, absolute: Callable[[str], str]) -> bytes:
    """`absolute` turns a path on this site into a full address."""
    calendar = Calendar()
    calendar.add("prodid", "-//Evenhand//Competitions//EN")
    calendar.add("version", "2.0")
    calendar.add("name", _one_line(series.name))
    calendar.add("x-wr-calname", _one_line(series.name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for week in series.competitions.order_by("-opens_at")[:WEEKS_KEPT]:
        calendar.add_component(_event(week, absolute(week.get_absolute_url())))
    return bytes(calendar.to_ical())


def _event(week: Competition, address: str) -> Event:
    event = Event()
    event.add("uid", str(week.pk))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", week.opens_at.astimezone(UTC))
    event.add("dtend", week.closes_at.astimezone(UTC))
    event.add("summary", week.name)
    event.add("description", f"{week.variant.name}. Play at {address}")
    event.add("url", address)
    event.add("status", "CANCELLED" if week.is_cancelled else "CONFIRMED")
    # Otherwise a week-long event would mark its subscriber as busy all week.
    event.add("transp", "TRANSPARENT")
    return event


def _one_line(name: str) -> str:
    return " ".join(name.split())
