import re
import subprocess
import sys

import requests
from django.conf import settings

from tests.support.site import Site

MAKE_TOKEN = """
from accounts.models import User
from accounts.tokens import services
print(services.create(User.objects.create_user("robin"), "Example"))
"""


def test_the_client_in_the_docs_plays_a_game(tmp_path):
    docs = (settings.BASE_DIR / "docs" / "api.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)
    with Site(tmp_path, EVENHAND_RATE_LIMITS="on") as site:
        printed = subprocess.check_output(
            # -S leaves it only the standard library.
            [sys.executable, "-S", "-c", code, site.url],
            env={"EVENHAND_TOKEN": site.python(MAKE_TOKEN)},
            text=True,
            timeout=120,
        )
        game = requests.get(f"{site.url}/api/v1/games/{printed.split()[1]}/", timeout=10).json()
    assert printed == f"Game {game['id']} {game['ending']} with {game['score']} points.\n"
    assert (game["status"], game["by_token"]) == ("finished", True)
    assert game["seq"] > 10
