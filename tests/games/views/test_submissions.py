from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games import tasks
from games.engine.replay.decoding import MAX_BYTES
from games.models import Deal, Game, Submission
from games.services import submitting
from tests.support.games import Api, make_deal, refusal

GOOD = '[Variant "klondike"]\n[Seed "1"]\n[Player "<b>Zoë</b>"]\n\nAS-f draw\n'
ILLEGAL = GOOD + "5H-t2"


@pytest.fixture
def send(player_client, run_jobs):
    """Upload bytes or paste text, and return the page that it leads to."""

    def send(content):
        pasted = isinstance(content, str)
        form = {"text": content} if pasted else {"file": SimpleUploadedFile("a.txt", content)}
        with run_jobs():
            answer = player_client.post("/submissions/", form)
        return player_client.get(answer.url) if answer.status_code == 302 else answer

    return send


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_verified_and_kept_as_it_came(send, client, player, encoding):
    page = send(GOOD.encode(encoding))
    submission = player.submissions.get()
    assert (submission.verification, submission.score) == ("verified", 20)
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in page.text
    assert page["X-Robots-Tag"] == "noindex"
    assert client.get(f"/submissions/{submission.pk}/replay.txt").content == GOOD.encode(encoding)


def test_a_rejection_names_the_action_and_keeps_the_text(send):
    page = send(ILLEGAL)
    assert "Action 3, 5H-t2" in page.text
    assert page.context["form"]["text"].value() == ILLEGAL


def test_nul_bytes_are_kept_and_named(send):
    content = GOOD.encode("utf-16-le")
    assert "NUL bytes" in send(content).text
    assert bytes(Submission.objects.get().content) == content


@pytest.mark.parametrize("header", ["Variant", "Seed", "Deck", "Score", "Player"])
@pytest.mark.parametrize("escape", [r"\u0000", r"\ud800"])
def test_no_escape_in_a_header_breaks_the_job_or_the_page(send, header, escape):
    headers = {"Variant": "klondike", "Seed": "1", header: escape}
    page = send("".join(f'[{name} "{value}"]\n' for name, value in headers.items()))
    assert page.status_code == 200
    assert Submission.objects.get().verification != "pending"


def test_a_submission_touches_no_deal_and_no_list(send):
    make_deal(secret=True)
    assert "/deals/" not in send(GOOD).text
    assert Deal.objects.get().is_secret
    assert not Game.objects.exists()


def test_the_sweep_verifies_what_a_lost_job_left(api, client, stop_time):

    pk = api.post("submissions/", text=GOOD).json()["id"]
    assert "Pending" in client.get(f"/submissions/{pk}/").text
    assert client.get(f"/submissions/{pk}/poll/").status_code == 204
    stop_time(Submission.objects.get().created_at + timedelta(seconds=6))
    tasks.sweep()
    assert client.get(f"/submissions/{pk}/poll/")["HX-Refresh"] == "true"
    assert Submission.objects.get().score == 20


def test_the_api_answers_pending_and_then_with_the_verdict(api, run_jobs):
    with run_jobs():
        good, bad = (api.post("submissions/", text=text) for text in (GOOD, ILLEGAL))
    assert (good.status_code, good.json()["verification"]) == (202, "pending")
    good, bad = (Api().get(f"submissions/{sent.json()['id']}/").json() for sent in (good, bad))
    assert (good["verification"], good["score"], good["error"]) == ("verified", 20, None)
    assert (bad["verification"], bad["score"]) == ("rejected", None)
    assert (bad["error"]["code"], bad["error"]["action"]) == ("illegal", 3)


@pytest.mark.parametrize("text", ["", None, ["draw"], "\ud800"])
def test_the_api_refuses_what_is_not_text(api, text):
    assert refusal(api.post("submissions/", text=text)) == (400, "invalid")


def test_submitting_needs_a_login_and_a_csrf_token(client, player):
    assert client.post("/submissions/", {"text": GOOD}).url.startswith("/accounts/login/")
    assert Api().post("submissions/", text=GOOD).status_code == 401
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(player)
    assert forged.post("/submissions/", {"text": GOOD}).status_code == 403
    assert not Submission.objects.exists()


def test_a_full_megabyte_survives_every_encoding(api, player_client):
    text = GOOD + "#" + "\x01" * (MAX_BYTES - len(GOOD.encode()) - 1)
    form = "application/x-www-form-urlencoded"
    api.post("submissions/", text=text)
    api.client.post("/api/v1/submissions/", urlencode({"text": text}), form)
    player_client.post("/submissions/", {"file": SimpleUploadedFile("a.txt", text.encode())})
    lines = GOOD + "\n" * (MAX_BYTES - len(GOOD.encode()))
    player_client.post("/submissions/", {"text": lines.replace("\n", "\r\n")})
    assert [len(row.content) for row in Submission.objects.all()] == [MAX_BYTES] * 4


@pytest.mark.parametrize("size", [MAX_BYTES + 1, 3 * MAX_BYTES, 7 * MAX_BYTES])
def test_more_than_a_megabyte_is_refused(api, send, size):
    for answer in (api.post("submissions/", text="#" * size), send("#" * size), send(b"#" * size)):
        assert answer.status_code == 413
        assert "over 1 MB" in answer.text
    assert not Submission.objects.exists()


def test_an_empty_form_says_what_to_do(send):
    assert "Choose a replay file" in send(" ").text
    assert "file is empty" in send(b"").text


def test_too_many_in_an_hour_are_refused_and_the_text_is_kept(send, api, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(submitting, "MAX_AN_HOUR", 1)
    assert send(GOOD).status_code == 200
    page = send(ILLEGAL)
    assert (page.status_code, page.context["form"]["text"].value()) == (429, ILLEGAL)
    assert refusal(api.post("submissions/", text=GOOD)) == (429, "throttled")
