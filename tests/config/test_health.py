from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.utils.dateparse import parse_datetime

from config.site import tasks
from config.site.models import Heartbeat

pytestmark = pytest.mark.django_db


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json()["database"], response.json()["worker"]


def test_the_worker_is_judged_by_its_last_heartbeat(client):
    assert health(client) == (200, "ok", "unknown")
    tasks.heartbeat()
    assert health(client) == (200, "ok", "ok")

    Heartbeat.objects.update(at=F("at") - timedelta(minutes=2))
    assert health(client) == (200, "ok", "late")
    reported = parse_datetime(client.get("/healthz").json()["heartbeat"])
    assert abs(reported - Heartbeat.objects.get().at) < timedelta(milliseconds=1)
    tasks.heartbeat()
    assert health(client) == (200, "ok", "ok")


def test_a_database_that_does_not_answer(client):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert health(client) == (503, "down", "unknown")
