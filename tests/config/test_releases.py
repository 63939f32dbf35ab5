"""What a release stored opens whole today. Add a backup for each release, and never edit one."""

import json
from pathlib import Path

import pytest

from tests.support.site import Site

BACKUPS = sorted((Path(__file__).parents[1] / "data" / "releases").glob("*.jsonl.gz"))

OPEN_EVERYTHING = """
import json
from games import engine, selectors
from games.models import Game
from games.services import playing

finished = Game.objects.filter(verification="verified")
replays = {g: engine.read_replay(engine.write_replay(selectors.replay_of(g))) for g in finished}
scores = [(game.score, engine.check_replay(replay).score) for game, replay in replays.items()]
undone = [
    (outcome.error, outcome.game.seq, outcome.game.undo_depth)
    for game in Game.objects.filter(finished_at=None)
    for outcome in [playing.act(game.player, game.pk, seq=10, actions=["undo"])]
]
print(json.dumps([scores, undone]))
"""


@pytest.mark.database
@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.name)
def test_finished_games_keep_their_scores_and_unfinished_ones_play_on(tmp_path, backup):
    """Each backup is a small demo, with a game of each variant left at its tenth move."""
    with Site(tmp_path, arguments=["--only", "web"]) as site:
        site.stop()
        site.manage("restore", backup)
        scores, undone = json.loads(site.python(OPEN_EVERYTHING))
    assert len(scores) > 20
    assert all(stored == replayed for stored, replayed in scores)
    assert undone == [[None, 11, 9]] * 4
