"""Staff void what an outage spoiled, from the admin."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from games.models import Game
from games.refusal import Refusal
from games.services import verifying
from leaderboards.competitions import selectors as competitions
from leaderboards.competitions.models import SeasonRow
from leaderboards.competitions.services import entering
from leaderboards.daily import selectors as dailies
from leaderboards.daily import services as daily
from leaderboards.daily.models import Daily
from leaderboards.duels import services as duels
from leaderboards.duels.models import Rating, RatingChange
from tests.leaderboards.competitions.helpers import (
    close,
    make_competition,
    make_organiser,
    make_players,
    make_series,
    record,
    table,
)
from tests.leaderboards.duels.support import (
    KLONDIKE,
    SCORING,
    finish,
    finished_duel,
    inbox,
    outcomes,
    seek,
)
from tests.support.boards import listed
from tests.support.games import make_player, play, pool_deal

pytestmark = pytest.mark.django_db

REASON = "The <server> was down"
SHOWN = "The &lt;server&gt; was down"


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def owner():
    return client_of(make_player("owner", is_staff=True, is_superuser=True))


@pytest.fixture
def organiser():
    return client_of(make_organiser())


def void(staff, contest, tool="void", **answers):
    address = f"/admin/leaderboards/{contest._meta.model_name}/{contest.pk}/{tool}/"
    response = staff.post(address, {"reason": REASON} | answers)
    contest.refresh_from_db()
    return response


def test_ratings_become_what_they_would_have_been_without_a_void_duel(owner, player, rival):
    third, once = make_players("third", "once")
    finished_duel(player, rival)
    spoiled = finished_duel(once, player)
    finished_duel(player, third)
    finished_duel(third, rival)
    void(owner, spoiled)

    twins = make_players("player2", "rival2", "third2")
    for winner, loser in ((0, 1), (0, 2), (2, 1)):
        finished_duel(twins[winner], twins[loser])
    board = {name: rating for _, name, rating in listed("rating")}
    for person, twin in zip((player, rival, third), twins, strict=True):
        assert board[person.username] == board[twin.username]
        own, theirs = (p.duel_ratings.values("mu", "sigma", "duels").get() for p in (person, twin))
        assert own == theirs
    assert "once" not in {*board, *(row[1] for row in listed("all-time"))}
    assert outcomes(spoiled) == ["", ""]
    assert inbox(once)[-1].endswith(f"is void, and counts for nobody. The reason: {REASON}")
    assert LogEntry.objects.get().change_message == f"Voided: {REASON}"

    before = list(Rating.objects.order_by("pk").values())
    duels.rebuild_ratings("klondike")
    assert list(Rating.objects.order_by("pk").values()) == before


def test_a_duel_voided_in_play_ends_and_is_never_rated(owner, player, rival, api, run_jobs):
    first, second = finish(seek(player), SCORING), seek(rival)
    with run_jobs():
        void(owner, first.duel)
    duels.sweep()
    second.game.refresh_from_db()
    assert second.game.is_finished
    assert not RatingChange.objects.exists()
    assert listed("all-time") == []
    answer = api.get(f"duels/{first.duel_id}/").json()
    assert (answer["status"], answer["outcome"]) == ("void", None)
    browser = client_of(rival)
    assert SHOWN in browser.get(first.duel.get_absolute_url()).text
    for address in ("/duels/", second.game.get_absolute_url()):
        assert ">Void<" in browser.get(address).text


def test_nobody_joins_a_void_duel_whose_seed_is_out(owner, player, rival):
    waiting, challenge = seek(player).duel, duels.challenge(player, KLONDIKE).duel
    for duel in (waiting, challenge):
        void(owner, duel)
    assert seek(rival).duel != waiting
    with pytest.raises(Refusal, match="is void"):
        duels.accept(rival, challenge.secret)


def test_voiding_needs_the_right_and_a_reason_and_happens_once(owner, organiser, player, rival):
    duel = finished_duel(player, rival)
    daily.enter(player, KLONDIKE)
    for contest in (duel, Daily.objects.get()):
        assert void(organiser, contest).status_code == 403
        assert "required" in void(owner, contest, reason=" ").text
        assert not contest.is_void
        void(owner, contest)
        assert "already void" in void(owner, contest, reason="Again").text
        assert contest.void_reason == REASON
    assert LogEntry.objects.count() == 2


def test_staff_find_duels_by_address_or_by_when_a_clock_ran(owner, player, rival, stop_time):
    earlier = finished_duel(player, rival)
    now = stop_time(earlier.closed_at + timedelta(hours=1))
    later = seek(player).duel

    def found(words):
        return list(owner.get("/admin/leaderboards/duel/", {"q": words}).context["cl"].result_list)

    assert found(f"https://example.org{earlier.get_absolute_url()}") == [earlier]
    assert found(f"{now + timedelta(minutes=2):%Y-%m-%d %H:%M}") == [later]
    assert found("rival") == []


def test_a_void_daily_deal_ranks_nobody_and_keeps_streaks(owner, player, rival, run_jobs):
    pool_deal(seed="1")
    verifying.verify(play(daily.enter(player, KLONDIKE), SCORING).pk)
    daily.enter(rival, KLONDIKE)
    relaxed, late = make_players("relaxed", "late")
    daily.enter(relaxed, KLONDIKE, timed=False)
    today = Daily.objects.get()
    with run_jobs():
        void(owner, today)
    daily.sweep()
    assert dailies.standings(today)[:] == listed("today") == []
    assert daily.enter(late, KLONDIKE).time_limit is None
    assert {game.player for game in Game.objects.filter(finished_at=None)} == {relaxed, late}
    assert [len(inbox(person)) for person in (player, rival, relaxed)] == [1, 1, 0]
    assert dailies.streak(player).current == 1
    for address in ("/daily/", today.get_absolute_url()):
        assert SHOWN in client_of(player).get(address).text


def test_standings_medals_and_the_season_follow_a_void_round(organiser, player, rival):
    competition = make_competition(series=make_series(is_active=False))
    for person, scores in ((player, (90, 10)), (rival, (20, 30))):
        for number, score in enumerate(scores, 1):
            record(person, competition, score, number=number)
    close(competition)
    void(organiser, competition, "void-round", number=1)
    assert table(competition) == [(1, "rival", 30, "gold"), (2, "player", 10, "silver")]
    assert listed("all-time") == [(1, "rival", 30), (2, "player", 10)]
    assert SeasonRow.objects.values_list("player", "time_ms").get(rank=1) == (rival.pk, 1000)
    assert REASON in inbox(rival)[-2]
    assert "gold medal" in inbox(rival)[-1]
    assert LogEntry.objects.get().change_message == f"Voided round 1: {REASON}"


def test_a_round_voided_in_play_takes_no_more_players(organiser, player, rival, run_jobs):
    competition = make_competition()
    game = play(entering.enter(player, competition, 1), "AS-f")
    with run_jobs():
        void(organiser, competition, "void-round", number=1)
    game.refresh_from_db()
    assert (game.is_finished, game.deal.is_secret) == (True, True)
    assert (table(competition), listed("today")) == ([], [])
    with pytest.raises(Refusal, match="voided"):
        entering.enter(rival, competition, 1)
    page = client_of(rival).get(competition.get_absolute_url()).text
    assert (SHOWN in page, "Play round 1" in page, "Play round 2" in page) == (True, False, True)

    record(rival, competition, 0, number=2)
    waiting = competitions.yet_to_finish(competition)
    assert (player in waiting, rival in waiting) == (True, False)


def test_voiding_the_only_round_cancels_the_competition(organiser, player):
    competition = make_competition(rounds=1)
    record(player, competition, 90)
    close(competition)
    void(organiser, competition, "void-round", number=1)
    assert competition.is_cancelled
    assert not competitions.medals_of(player).exists()
