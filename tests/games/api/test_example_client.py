import re
import subprocess
import sys

from accounts.tokens import services as tokens


def test_the_client_in_the_docs_plays_a_game(live_server, player, settings):
    settings.RATE_LIMITS = True
    docs = (settings.BASE_DIR / "docs" / "api.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)
    printed = subprocess.check_output(
        # -S leaves it only the standard library.
        [sys.executable, "-S", "-c", code, live_server.url],
        env={"EVENHAND_TOKEN": tokens.create(player, "Example")},
        text=True,
        timeout=120,
    )
    game = player.games.get()
    assert printed == f"Game {game.pk} {game.ending} with {game.score} points.\n"
    assert (game.verification, game.by_token) == ("verified", True)
    assert game.seq > 10
