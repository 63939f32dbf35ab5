"""Competitions for the tests of pages and routes."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.services import positions
from leaderboards.competitions import selectors, services
from leaderboards.competitions.models import Competition, Entry, Series
from leaderboards.competitions.services import entering
from leaderboards.ranking import Result
from leaderboards.tallies import sort_key
from tests.support.games import play

HTMX = {"HX-Request": "true"}
FORMAT = {"name": "Spring Cup", "variant_slug": "klondike", "rounds": 2, "time_limit": 360}


def cup(opens=-1, closes=48, **fields):
    """`opens` and `closes` are in hours from now."""
    opens_at, closes_at = (timezone.now() + timedelta(hours=hours) for hours in (opens, closes))
    return Competition.objects.create(opens_at=opens_at, closes_at=closes_at, **FORMAT | fields)


def league(**fields):
    return Series.objects.create(**FORMAT | {"name": "Monday League"} | fields)


def crowd(competition, scores):
    """Entries with these scores, by players named p0, p1 and so on."""
    players = User.objects.bulk_create(User(username=f"p{n}") for n in range(len(scores)))
    results = [Result(score, 1500) for score in scores]
    Entry.objects.bulk_create(
        Entry(
            competition=competition,
            player=player,
            rounds_played=1,
            sort_key=sort_key(result),
            **result._asdict(),
        )
        for player, result in zip(players, results, strict=True)
    )
    Competition.objects.filter(pk=competition.pk).update(entrants=competition.entries.count())
    selectors.ladder(competition).recount()


def play_round(run_jobs, player, competition, actions=None, number=1):
    with run_jobs():
        game = entering.enter(player, competition, number)
        return play(game, actions or [positions.load(game).legal[0], "undo", "end"])


def close(competition):
    Competition.objects.filter(pk=competition.pk).update(closes_at=timezone.now())
    services.sweep()
    competition.refresh_from_db()
    assert competition.status == "closed"
