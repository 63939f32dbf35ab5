"""Reading a site as its players do. The recorder and the tests ask the same questions."""

import re
from typing import Any

from django.conf import settings
from django.test import Client
from django.utils.html import strip_tags
from django.utils.module_loading import import_string

from accounts.models import User


class Visitor:
    """A member who is logged in, a program with a token, or anybody at all."""

    def __init__(self, name: str = "", *, token: str = "") -> None:
        self.client = Client(headers={"Authorization": f"Token {token}"} if token else {})
        if name:
            self.client.force_login(User.objects.get(username=name))

    def get(self, route: str) -> Any:
        return _accepted(self.client.get(f"/api/v1/{route}")).json()

    def post(self, route: str, **body: object) -> Any:
        return _accepted(self.client.post(f"/api/v1/{route}", body, "application/json")).json()

    def press(self, address: str, **form: object) -> str:
        """Send a page's form, and return the last part of the address that it leads to."""
        response = _accepted(self.client.post(address, form))
        return response.headers.get("Location", "").strip("/").rpartition("/")[2]

    def rows(self, address: str) -> list[str]:
        """The markup of each ranked row on a page."""
        page = _accepted(self.client.get(address)).text
        rows = re.findall(r"<tr\b.*?</tr>", page, re.DOTALL)
        return [row for row in rows if cells(row)[0].isdecimal()]


def _accepted(response: Any) -> Any:
    if response.status_code >= 400:
        asked = response.request["PATH_INFO"]
        raise RuntimeError(f"{asked} answered {response.status_code}: {response.text[:300]}")
    return response


def cells(row: str) -> list[str]:
    return [strip_tags(cell).strip() for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.DOTALL)]


def daily_standings(address: str) -> list[list[str]]:
    """Rank, player, score and time. Links and labels follow a name, so it is cut at a space."""
    rows = map(cells, Visitor().rows(address))
    return [[rank, player.split()[0], *result] for rank, player, *result in rows]


def ranked_games(address: str) -> list[str]:
    """The ids of the games that have a rank on a deal's page, best first."""
    return [re.findall(r"/replays/([\w-]+)/", row)[0] for row in Visitor().rows(address)]


def standings(competition_id: str) -> list[dict[str, Any]]:
    return Visitor().get(f"competitions/{competition_id}/standings/")["results"]


def board(slug: str, name: str) -> list[dict[str, Any]]:
    return Visitor().get(f"leaderboards/{slug}/{name}/")["results"]


def sweep() -> None:
    """Do what beat would have the worker do, but for the solver's work."""
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        if "sweep" in entry["task"]:
            import_string(entry["task"])()
