import pytest
from celery.canvas import Signature
from kombu.exceptions import OperationalError

from games.services import jobs


@pytest.mark.parametrize(("fails_after", "tried_at"), [(0, list(range(0, 24, 4))), (1, [0, 12])])
def test_a_broker_that_hangs_is_left_alone_for_a_while(monkeypatch, fails_after, tried_at):
    now, tries = 0, []

    def fail(*args, **kwargs):
        nonlocal now
        tries.append(now)
        now += fails_after
        raise OperationalError

    monkeypatch.setattr(jobs, "monotonic", lambda: now)
    monkeypatch.setattr(Signature, "apply_async", fail)
    sender = jobs.Sender()
    for moment in range(0, 24, 4):
        now = moment
        sender.send("games.tasks.sweep", (), {})
    assert tries == tried_at
