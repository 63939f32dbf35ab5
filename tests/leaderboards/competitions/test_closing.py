import random
from datetime import timedelta
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import inbox
from accounts.models import Notice
from games.models import Deal, Game
from games.services import finishing, verifying
from leaderboards.competitions import selectors, services
from leaderboards.competitions.models import Attempt, Reminder
from leaderboards.competitions.services import closing, organising
from leaderboards.competitions.services.entering import enter
from leaderboards.ranking import ranked
from tests.leaderboards.competitions.helpers import (
    close,
    make_competition,
    make_players,
    play_round,
    record,
    table,
)
from tests.support.games import play
from tests.support.races import together

pytestmark = pytest.mark.django_db


def test_the_close_waits_for_a_running_game_and_its_verification(player, rival, stop_time):
    competition = make_competition()
    play_round(rival, competition, actions="draw end")
    stop_time(competition.closes_at - timedelta(seconds=1))
    game = enter(player, competition, 1)
    stop_time(competition.closes_at + timedelta(seconds=300))
    play(game, "AS-f")
    stop_time(competition.closes_at + timedelta(seconds=400))
    for step in (finishing.finish_overdue, lambda: verifying.verify(game.pk)):
        services.sweep()
        competition.refresh_from_db()
        assert competition.status == "closing"
        assert not Deal.objects.exclude(revealed_at=None).exists()
        step()
    services.sweep()
    assert table(competition) == [(1, "player", 20, "gold"), (2, "rival", 0, "silver")]
    assert not Deal.objects.filter(revealed_at=None).exists()
    assert player.notices.get().text == (
        "Friday Cup has closed. You came 1st of 2 with 20 points, and won a gold medal."
    )


def test_the_last_verification_closes_it_without_waiting_for_the_sweep(player):
    competition = make_competition()
    enter(player, competition, 1)
    organising.close_early(competition)
    play_round(player, competition)
    assert competition.status == "closed"


def test_rounds_add_up_and_a_missed_or_rejected_one_takes_the_whole_clock(player):
    competition = make_competition(rounds=4)
    record(player, competition, 100, 1000, number=1)
    record(player, competition, -50, 2000, number=2)
    forged = play(enter(player, competition, 3), "AS-f end")
    Game.objects.filter(pk=forged.pk).update(score=9999)
    verifying.verify(forged.pk)
    entry = selectors.own_standing(competition, player)
    assert (entry.score, entry.time_ms) == (100, 3000 + 2 * 360_000)


def test_ties_share_ranks_across_pages_and_medals():
    competition = make_competition(rounds=1)
    results = [(90, 5), (80, 4), (80, 4), (80, 4), (80, 6), (10, 1)]
    players = make_players(*"abcdef")
    for person, result in zip(players, results, strict=True):
        record(person, competition, *result)
    for _ in ("live", "frozen"):
        paged = [row[0] for page in (1, 2, 3) for row in table(competition, page, 2)]
        own = [selectors.own_standing(competition, person).rank for person in players]
        assert paged == own == [1, 2, 2, 2, 5, 6]
        close(competition)
    assert [row[3] for row in table(competition)] == ["gold", *["silver"] * 3, "", ""]
    assert [entry.competition for entry in selectors.medals_of(players[0])] == [competition]


def test_live_pages_agree_with_a_plain_sort_as_results_and_rulings_arrive():
    dice = random.Random(1)
    # The longest clocks give times beyond those of any leaderboard.
    competition = make_competition(rounds=3, time_limit=86_400)
    players = make_players(*"abcdefghijklmn")
    for person, number in product(players, (1, 2)):
        record(person, competition, dice.choice((0, 70)), dice.choice((5, 200_000)), number)
    organising.disqualify(players[0].entries.get(), "Second account")
    enter(*make_players("playing"), competition, 1)
    entries = competition.entries.filter(disqualified_at=None).order_by("player")
    expected = [(rank, e.player.username) for rank, e in ranked(entries, selectors.result_of)]
    assert [row[:2] for page in range(1, 6) for row in table(competition, page, 3)] == expected


def test_a_crash_halfway_publishes_nothing_and_reruns_tell_once(player, monkeypatch):
    competition = make_competition()
    play_round(player, competition)
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "deliver", lambda notices: 1 / 0)
        close(competition)
    assert competition.status == "closing"
    assert table(competition) == [(1, "player", 20, "")]
    assert not Deal.objects.exclude(revealed_at=None).exists()
    services.sweep()
    closing.close(competition.pk)
    assert table(competition) == [(1, "player", 20, "gold")]
    assert Notice.objects.count() == 1


def test_the_sweep_counts_a_game_whose_signal_was_lost(player):
    competition = make_competition()
    game = play(enter(player, competition, 1), "AS-f end")
    Game.objects.filter(pk=game.pk).update(verification="verified")
    assert table(competition) == []
    services.sweep()
    assert table(competition) == [(1, "player", 20, "")]


def test_the_close_makes_no_query_for_each_entrant():
    counts = []
    for names in ("ab", "cdefghijkl"):
        competition = make_competition(rounds=1)
        for person in make_players(*names):
            record(person, competition, 10)
        organising.close_early(competition)
        with CaptureQueriesContext(connection) as queries:
            closing.close(competition.pk)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Notice.objects.count() == 12


def test_a_reminder_goes_once_to_those_who_asked_and_have_a_round_left(stop_time):
    competition = make_competition(rounds=1)
    idle, done, _silent, late = make_players("idle", "done", "silent", "late")
    play_round(done, competition)
    for person in (idle, done):
        Reminder.objects.create(player=person, competition=competition)
    services.sweep()
    assert not Notice.objects.exists()
    now = stop_time(competition.closes_at - timedelta(hours=23))
    services.sweep()
    services.sweep()
    notice = Notice.objects.get()
    assert (notice.user, notice.email_due) == (idle, True)
    assert "closes in 23\N{NO-BREAK SPACE}hours" in notice.text
    now = stop_time(now + timedelta(hours=1))
    Reminder.objects.create(player=late, competition=competition, asked_at=now)
    services.sweep()
    assert (late.notices.count(), idle.notices.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_entries_give_one_game_and_simultaneous_closes_one_notice(player):
    competition = make_competition(fixed_deals=False)
    games = together([lambda: enter(player, competition, 1)] * 4)
    assert set(games) == {Attempt.objects.get().game}
    play_round(player, competition, actions="draw end")
    organising.close_early(competition)
    together([lambda: closing.close(competition.pk)] * 4)
    assert table(competition) == [(1, "player", 0, "gold")]
    assert Notice.objects.count() == 1
