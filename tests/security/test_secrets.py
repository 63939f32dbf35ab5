"""Redirects stay on the site, and secrets stay out of the database and the repository."""

import io
import re
import subprocess

import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import Client

from tests.support.games import PASSWORD, Api, make_player

ELSEWHERE = [
    *("https://elsewhere.example/", "//elsewhere.example/", "/\\elsewhere.example/"),
    *("javascript:alert(1)", "http://127.0.0.1/", "http://testserver@elsewhere.example/"),
]
SECRET_FILE = re.compile(r"(^|/)(\.env|secret-key|id_rsa)$|\.(pem|key|p12|sqlite3)$")
SECRET_TEXT = re.compile(
    r"BEGIN [A-Z ]*PRIVATE KEY|django-[i]nsecure-|\b(AKIA|gh[pos]_|pypi-)[\w-]{16,}"
    r"|SECRET_KEY\s*[=:]\s*[\"']?[\w!@#%^&*+-]{32,}|Token [0-9a-f]{64}"
)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "page",
    [
        *(f"/accounts/{name}/" for name in ("login", "logout", "signup", "preferences")),
        "/admin/login/",
    ],
)
def test_next_leads_only_to_this_site(page):
    make_player("robin", is_staff=True)

    def destination(number, wanted):
        name = f"robin{number}" if "signup" in page else "robin"
        form = {"login": name, "username": name, "email": f"{name}@example.org", "next": wanted}
        form |= dict.fromkeys(("password", "password1", "password2"), PASSWORD)
        form |= {"card_back": "waves", "table_colour": "blue"}
        return Client().post(page, form, query_params={"next": wanted})["Location"]

    assert destination(0, "/daily/") == "/daily/"
    for number, address in enumerate(ELSEWHERE, 1):
        assert destination(number, address) in {"/", page}


def test_tokens_and_passwords_are_stored_only_as_hashes(player_client):
    named = player_client.post("/accounts/tokens/", {"name": "Laptop"}).context["new_token"]
    issued = Api().post("auth/token/", username="player", password=PASSWORD).json()["token"]
    dump = io.StringIO()
    call_command("dumpdata", stdout=dump)
    for token in (named, issued):
        # The start of a token is kept, to find its row by.
        assert token[:15] in dump.getvalue()
        assert token[15:] not in dump.getvalue()
    assert PASSWORD not in dump.getvalue()


def test_the_repository_holds_no_secret():
    root = settings.BASE_DIR
    if not (root / ".git").exists():
        pytest.skip("This is not a git checkout.")
    names = subprocess.check_output(["git", "ls-files"], cwd=root, text=True).splitlines()
    assert "config/settings.py" in names
    assert list(filter(SECRET_FILE.search, names)) == []
    files = [root / name for name in names if (root / name).is_file()]
    assert [file for file in files if SECRET_TEXT.search(file.read_text("latin-1"))] == []
