"""A series as an iCalendar feed."""

import re
from collections.abc import Callable
from datetime import UTC, timedelta

from django.core.signing import Signer
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from icalendar import Calendar, Event

from accounts.models import User
from leaderboards.competitions import selectors
from leaderboards.competitions.models import Competition, Series

WEEKS_KEPT = 60
REFRESH = timedelta(hours=6)


def path(series: Series, reader: selectors.Viewer = None) -> str:
    """A club's feed needs a key, since a calendar app cannot log in. Each reader has their own."""
    query = {"key": _key(series, reader)} if series.club_id and isinstance(reader, User) else None
    return reverse("competitions:calendar", args=[series.pk], query=query)


def opens(series: Series, key: str) -> bool:
    """A key works for as long as its owner may see the series."""
    if series.club_id is None:
        return True
    if found := re.match(r"([0-9]{1,18})\.", key):
        owner = User.objects.filter(pk=found[1], is_active=True).first()
        return (
            owner is not None
            and constant_time_compare(key, _key(series, owner))
            and selectors.visible_series(owner).contains(series)
        )
    is_shared = series.shared_key_club_id == series.club_id
    return is_shared and constant_time_compare(key, _signature(series.pk))


def _key(series: Series, owner: User) -> str:
    own = series.feed_renewals.filter(player=owner).values_list("count", flat=True).first() or 0
    clubs = series.club.feed_renewals if series.club else 0
    return f"{owner.pk}.{_signature(series.pk, series.club_id, clubs, owner.pk, own)}"


def _signature(*parts: object) -> str:
    return Signer(salt="competitions.calendar").signature(":".join(map(str, parts)))


def feed(series: Series, absolute: Callable[[str], str]) -> bytes:
    """`absolute` turns a path on this site into a full address."""
    calendar = Calendar()
    calendar.add("prodid", "-//Evenhand//Competitions//EN")
    calendar.add("version", "2.0")
    calendar.add("name", _one_line(series.name))
    calendar.add("x-wr-calname", _one_line(series.name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for week in series.shared_weeks.order_by("-opens_at")[:WEEKS_KEPT]:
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
