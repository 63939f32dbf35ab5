"""A whole competition, from the admin to the medals, with the real worker and beat."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, post
from tests.support.games import PASSWORD, won_line

LINE = won_line("klondike")
# The close is promised within 30 seconds, and the page then has to notice.
CLOSE_MS = 40_000
POLL_MS = 5000
GAME_LINK = re.compile(r"(Compare|Replay) round \d: \S+")

SET_UP = f"""
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from accounts.models import User
from games.engine import VARIANTS
from games.services import dealing
from leaderboards.competitions.models import Competition

password = make_password({PASSWORD!r})
for name in ("early", "idle", "late"):
    User.objects.create(username=name, password=password)
organiser = User.objects.create(username="organiser", password=password, is_staff=True)
organiser.groups.add(Group.objects.get(name="Organisers"))
# One for each round, and one that the daily deal may take first.
for _ in range(3):
    dealing.create(VARIANTS["klondike"], {LINE.seed!r}, difficulty="easy", par=4321, in_pool=True)
# No verification can hurry this one along, so only beat can close it.
Competition.objects.create(
    name="Winter Cup", variant_slug="klondike", time_limit=360,
    opens_at="2020-01-01T09:00Z", closes_at="2020-01-08T09:00Z",
)
"""
# Or whether a game is held for its pace would depend on the machine's speed.
TAKE_A_WHILE = """
from datetime import timedelta
from django.db.models import F
from games.models import Game
playing = Game.objects.filter(kind="competition", finished_at=None)
playing.update(started_at=F("started_at") - timedelta(seconds=20))
"""


def log_in(page, name):
    page.request.get("/accounts/login/")
    assert post(page, "/accounts/login/", login=name, password=PASSWORD).status == 302
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def organise(page, closes_at):
    page.goto("/admin/leaderboards/competition/add/")
    page.fill("#id_name", "Spring Cup")
    page.select_option("#id_variant_slug", "klondike")
    page.fill("#id_rounds", "2")
    for field, moment in (("opens_at", closes_at - timedelta(days=7)), ("closes_at", closes_at)):
        page.fill(f"#id_{field}_0", f"{moment:%Y-%m-%d}")
        page.fill(f"#id_{field}_1", f"{moment:%H:%M}")
    press(page, "Save and continue editing")
    expect(page.locator(".messagelist")).to_contain_text("added successfully")


def find_competition(page):
    page.goto("/competitions/")
    page.get_by_role("link", name="Spring Cup").click()
    expect(page.locator("#status")).to_have_text("Open")
    return page.url


def start(page):
    press(page, "Play round 1")
    press(page, "Play")
    expect(page.locator("#end")).to_be_visible()


def move(page, actions, seq=0):
    """Many moves at once, with the browser's own login."""
    csrf = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    answer = page.request.post(
        f"/api/v1{urlsplit(page.url).path}actions/",
        data={"seq": seq, "actions": list(actions)},
        headers={"X-CSRFToken": csrf},
    )
    assert answer.ok, answer.text()


def end(page):
    page.click("#end")
    press(page, "End game")
    expect(page.locator("#verification")).to_contain_text("Verified")
    return page.inner_text("#score")


def standings(page):
    """Each row's rank, player, rounds and score, without the links to its games."""
    rows = page.locator("#standings tbody tr").all()
    cells = (row.locator("td, th").all_text_contents()[:4] for row in rows)
    return [tuple(" ".join(GAME_LINK.sub("", cell).split()) for cell in row) for row in cells]


@pytest.mark.database
def test_a_week_with_one_player_mid_game_at_the_close(site, new_page):
    site.python(SET_UP)
    organiser = log_in(new_page(), "organiser")
    # Small, still pages keep four browsers light.
    early, idle, late = (
        log_in(new_page(**PHONE, reduced_motion="reduce", timezone_id="Asia/Tokyo"), name)
        for name in ("early", "idle", "late")
    )
    organise(organiser, datetime.now(UTC).replace(hour=12, minute=0) + timedelta(days=3))

    # Its clock can then be wound on to the next poll, to save the wait.
    early.clock.install()
    address = find_competition(early)
    expect(early.locator("#rules time").last).to_contain_text("21:00 GMT+9")
    expect(early.locator(".countdown time")).to_contain_text("\N{NO-BREAK SPACE}d")
    start(early)
    site.python(TAKE_A_WHILE)
    move(early, LINE.actions[:20])
    early.reload()
    score = end(early)
    assert 0 < int(score.replace(",", "")) < LINE.score
    expect(early.locator("#standing")).to_contain_text(f"1st of 1 with {score} points")
    press(early, "Play round 2")
    assert end(early) == "0"
    early.goto(address)

    find_competition(idle)
    start(idle)
    assert end(idle) == "0"
    find_competition(late)
    start(late)
    move(late, LINE.actions[:1])
    # Nothing reloads this page: from here on it keeps up by itself.
    early.clock.fast_forward(POLL_MS)
    expect(early.locator("#standings tbody tr")).to_have_count(3)

    organiser.get_by_role("link", name="Close early").click()
    organiser.locator("#content form [type=submit]").click()
    expect(organiser.locator(".messagelist")).to_contain_text("Closed early")
    idle.goto(address)
    expect(idle.locator("#status")).to_have_text("Closing")
    expect(idle.get_by_role("button", name="Play round 2")).to_have_count(0)
    assert "sha256sum" not in idle.content()

    late.goto(address)
    late.get_by_role("link", name="Resume round 1").click()
    expect(late.locator("#end")).to_be_visible()
    site.python(TAKE_A_WHILE)
    move(late, LINE.actions[1:], seq=1)
    late.reload()
    expect(late.locator("h1")).to_contain_text("1st of 3")
    expect(late.locator("#verification")).to_contain_text("Verified")

    early.clock.fast_forward(POLL_MS)
    expect(early.locator("#status")).to_have_text("Closed", timeout=CLOSE_MS)
    expect(early.locator("#deals")).to_contain_text(f"printf %s {LINE.seed} | sha256sum")
    expect(early.locator("#deals")).to_contain_text("4,321")
    assert standings(early) == [
        ("1", "late Gold", "1 of 2", f"{LINE.score:,}"),
        ("2", "early (you) Silver", "1 of 2", score),
        ("3", "idle", "0 of 2", "0"),
    ]
    late.goto("/accounts/inbox/")
    expect(late.get_by_role("link", name="Spring Cup")).to_have_count(1)
    late.goto("/competitions/")
    expect(late.locator("#past li", has_text="Winter Cup")).to_contain_text("Closed")
