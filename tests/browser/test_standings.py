"""Standings that change under the reader."""

from playwright.sync_api import expect

from tests.browser.table import post
from tests.support.games import PASSWORD

SET_UP = f"""
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from leaderboards.competitions.models import Competition

User.objects.create_user("watcher", password={PASSWORD!r})
now = timezone.now()
cup = Competition.objects.create(
    name="Focus Cup", variant_slug="freecell", time_limit=360,
    opens_at=now, closes_at=now + timedelta(days=2),
)
print(cup.get_absolute_url())
"""
SCORE = """
from django.utils import timezone
from accounts.models import User
from games.engine import VARIANTS
from games.models import Game
from leaderboards.competitions import services as cups
from leaderboards.competitions.models import Competition
from leaderboards.competitions.services import entering
from leaderboards.daily import services as daily

player, _ = User.objects.get_or_create(username={name!r})
for game, contest in (
    (daily.enter(player, VARIANTS["freecell"]), daily),
    (entering.enter(player, Competition.objects.get(name="Focus Cup"), 1), cups),
):
    Game.objects.filter(pk=game.pk).update(
        score={score}, time_ms=9000, finished_at=timezone.now(), ending="ended",
        verification="verified",
    )
    contest.settle(Game.objects.get(pk=game.pk))
"""
CLOSE = """
from django.utils import timezone
from leaderboards.competitions.models import Competition
Competition.objects.filter(name="Focus Cup").update(closes_at=timezone.now())
"""
POLL_MS = 15_000


def test_a_refresh_keeps_the_focus_and_the_readers_own_rank(site, new_page):
    address = site.python(SET_UP + SCORE.format(name="watcher", score=100))
    daily = new_page()
    daily.clock.install()
    daily.request.get("/accounts/login/")
    post(daily, "/accounts/login/", login="watcher", password=PASSWORD)
    daily.goto("/daily/")
    daily.get_by_role("link", name="Standings and sharing").click()
    expect(daily.locator("#share")).to_contain_text("stand 1st")
    daily.get_by_text("How to check this deal").click()
    cup = daily.context.new_page()
    cup.goto(address)
    links = [
        page.locator("#standings").get_by_role("link", name="watcher") for page in (daily, cup)
    ]
    for link in links:
        link.focus()

    site.python(SCORE.format(name="overtaker", score=200))
    daily.clock.fast_forward(POLL_MS)
    for link in links:
        expect(link.page.locator("#standings tbody tr")).to_have_count(2)
        expect(link).to_be_focused()
    expect(daily.locator("#share")).to_contain_text("stand 2nd")
    expect(daily.get_by_text("The seed stays secret")).to_be_visible()

    # The close reloads the page.
    site.python(CLOSE)
    expect(cup.locator("#status")).not_to_have_text("Open")
    expect(links[1]).to_be_focused()
