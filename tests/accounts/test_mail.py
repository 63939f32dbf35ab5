"""Each kind of email, against a real SMTP server that accepts, defers, refuses and stalls."""

import re
import ssl
import subprocess
import threading
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import inbox, tasks
from accounts.mail import outbox
from accounts.models import Letter, Notice
from config import environment
from leaderboards.competitions import services as competitions
from leaderboards.competitions.services import joining
from tests.accounts.steps import sign_up
from tests.leaderboards.competitions.helpers import close, make_competition, play_round
from tests.support.mail import mail_server
from tests.support.site import wait_for


def use(settings, url):
    for name, value in environment.email(url).items():
        setattr(settings, name, value)


@pytest.fixture
def server(settings):
    with mail_server() as mailbox:
        use(settings, f"smtp://127.0.0.1:{mailbox.port}")
        yield mailbox


def confirmation(member):
    sign_up(Client(), "Wren")
    return "new@example.com", "/accounts/confirm-email/"


def reset(member):
    Client().post("/accounts/password/reset/", {"email": member.email})
    return member.email, "/accounts/password/reset/key/"


def result(member):
    member.email_results = True
    member.save()
    competition = make_competition(rounds=1)
    play_round(member, competition)
    close(competition)
    inbox.send_due_emails()
    return member.email, "You came 1st of 1"


def reminder(member):
    now = timezone.now()
    competition = make_competition(
        opens_at=now - timedelta(days=6), closes_at=now + timedelta(hours=2)
    )
    joining.set_reminder(member, competition, wanted=True)
    competitions.sweep()
    inbox.send_due_emails()
    return member.email, "you still have a round to play"


@pytest.fixture(params=[confirmation, reset, result, reminder], ids=lambda kind: kind.__name__)
def letter(request, server, member):
    """The address of an email that is now queued, and some words that it must hold."""
    return request.param(member)


@pytest.fixture
def keep_trying(stop_time):
    def sweep(times=12):
        for _ in range(times):
            stop_time(timezone.now() + timedelta(days=1))
            outbox.send_due()

    return sweep


def received(server, letter):
    to, words = letter
    return [message["To"] == to and words in message.get_content() for message in server.messages]


def failures():
    return [notice.text for notice in Notice.objects.filter(key__startswith="mail:")]


def test_it_is_sent_once(server, letter, keep_trying):
    keep_trying()
    assert (received(server, letter), Letter.objects.count(), failures()) == ([True], 0, [])


@pytest.mark.parametrize("mood", ["defer", "stall"])
def test_it_waits_out_a_server_that_defers_or_stalls(server, letter, keep_trying, settings, mood):
    server.mood, settings.EMAIL_TIMEOUT = mood, 0.2 if mood == "stall" else 60
    outbox.send_due()
    outbox.send_due()
    assert (Letter.objects.get().tries, server.messages) == (1, [])
    server.mood, settings.EMAIL_TIMEOUT = "accept", 60
    keep_trying()
    assert (received(server, letter), failures()) == ([True], [])


@pytest.mark.parametrize(("mood", "tries"), [("refuse", 1), ("defer", len(outbox.PAUSES) + 1)])
def test_it_is_given_up_and_the_player_is_told(server, letter, keep_trying, mood, tries):
    server.mood = mood
    keep_trying()
    inbox.send_due_emails()
    assert (server.asked, Letter.objects.count()) == (tries, 0)
    assert [letter[0] in text for text in failures()] == [True]


def test_a_server_that_is_slow_to_accept_gets_it_once(server, member, keep_trying, settings):
    letter = reset(member)
    server.mood, settings.EMAIL_TIMEOUT = "dawdle", 2
    keep_trying()
    assert received(server, letter) == [True]


@pytest.mark.django_db(transaction=True)
def test_a_stalled_server_holds_up_no_request_and_no_sweep(server, member):
    server.mood = "stall"
    letter = reset(member)
    wait_for(lambda: server.asked, "the email to be offered")
    tasks.send_emails()
    competition = make_competition()
    close(competition)
    assert (competition.status, server.messages) == ("closed", [])
    server.mood = "accept"
    wait_for(lambda: "mail" not in {t.name for t in threading.enumerate()}, "the email to go")
    assert (received(server, letter), Letter.objects.count()) == ([True], 0)


@pytest.mark.parametrize("without", ["PLAIN", "LOGIN"])
def test_a_password_may_have_an_accent(settings, member, without):
    with mail_server(auth_exclude_mechanism=[without]) as server:
        use(settings, f"smtp://club:caf%C3%A9@127.0.0.1:{server.port}")
        letter = reset(member)
        outbox.send_due()
    assert (server.logins, received(server, letter)) == ([("club", "café")], [True])


@pytest.mark.parametrize(
    ("scheme", "option"),
    [
        *(("smtps", "ssl_context"), ("smtp+ssl", "ssl_context")),
        *(("smtps", "tls_context"), ("smtp+tls", "tls_context")),
    ],
)
def test_each_kind_of_tls_works(settings, member, tmp_path, monkeypatch, scheme, option):
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    with mail_server(**{option: context}) as server:
        use(settings, f"{scheme}://127.0.0.1:{server.port}")
        letter = reset(member)
        outbox.send_due()
    assert received(server, letter) == [True]


def test_a_port_and_a_scheme_that_would_hang_are_refused_or_put_right():
    assert environment.email("smtps://host:587")["EMAIL_USE_TLS"]
    with pytest.raises(ValueError, match=re.escape("use smtps://")):
        environment.email("smtp+tls://host:465")
