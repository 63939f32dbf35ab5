from io import StringIO

from django.core.management import call_command

from leaderboards.boards.models import Board, BoardEntry
from leaderboards.competitions.models import Entry, EntryTally
from leaderboards.duels.models import Rating, Seat
from tests.leaderboards.competitions.helpers import make_competition, record, table
from tests.leaderboards.duels.support import finished_duel
from tests.support.boards import listed


def rebuild():
    call_command("rebuild_standings", stdout=StringIO())


def test_the_command_restores_ratings_and_boards(player, rival):
    finished_duel(player, rival)
    before = listed("rating"), listed("all-time")
    assert [row[1] for row in before[0]] == ["player", "rival"]
    Rating.objects.update(mu=1)
    BoardEntry.objects.update(sort_key=0)
    rebuild()
    assert (listed("rating"), listed("all-time")) == before


def test_it_needs_nothing_but_the_games(player, rival):
    finished_duel(player, rival)
    before = listed("rating"), listed("all-time")
    for derived in (Board, Rating):
        derived.objects.all().delete()
    Seat.objects.update(outcome="")
    rebuild()
    assert (listed("rating"), listed("all-time")) == before
    assert before[1] == [(1, "player", 20), (2, "rival", 0)]


def test_it_restores_a_competitions_standings(player, rival):
    competition = make_competition()
    record(player, competition, 50)
    record(rival, competition, 90)
    Entry.objects.update(score=7, sort_key=7)
    EntryTally.objects.update(size=7)
    rebuild()
    assert table(competition, 2, size=1) == [(2, "player", 50, "")]
