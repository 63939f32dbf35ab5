"""The commands that the fairness page prints must give the decks that the site deals."""

import html
import re
import shutil
import subprocess

import pytest

from games.engine import VARIANTS
from games.engine.shuffle import random_seed


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="sha256sum was not found.")
def test_every_variants_deck_can_be_worked_out_as_the_page_says(client, db):
    seed = random_seed()
    page = html.unescape(client.get("/fairness/").text).replace("SEED", seed)
    scripts = re.findall(r'<pre class="hash">(for .*?)</pre>', page, re.DOTALL)
    printed = {
        tuple(subprocess.check_output(["bash", "-c", script], text=True).split())
        for script in scripts
    }
    assert printed == {variant.shuffle(seed) for variant in VARIANTS.values()}
