"""Where closed contests link on to."""

import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.services import verifying
from leaderboards.daily import services as daily
from tests.leaderboards.competitions.helpers import close, make_competition, make_players, record
from tests.leaderboards.duels.support import KLONDIKE, SCORING, finish, seek
from tests.support.games import play, pool_deal


def links(client, shown):
    """The games that each replay or comparison link names, in the page's order."""
    page = client.get(shown.get_absolute_url()).text
    found = re.findall(r'href="/replays/([-\w]{36})/(?:compare/([-\w]{36})/)?"', page)
    return [tuple(filter(None, pair)) for pair in found]


def ids(*rows):
    return [tuple(str(game.pk) for game in row) for row in rows]


def test_a_duel_links_to_its_games_only_once_it_is_over(player, rival, player_client):
    theirs, mine = finish(seek(rival), SCORING), seek(player)
    assert links(player_client, mine.duel) == []
    finish(mine)
    expected = ids((mine.game, theirs.game), (mine.game,), (theirs.game,))
    assert links(player_client, mine.duel) == expected


def test_a_days_rows_compare_with_the_viewer_or_the_winner(
    player, player_client, client, stop_time
):
    pool_deal(seed="1")
    first, second, mine = (daily.enter(p, KLONDIKE) for p in (*make_players("a", "b"), player))
    for game, actions in (
        (first, SCORING),
        (second, "draw end"),
        (mine, "draw " * 24 + "reset end"),
    ):
        verifying.verify(play(game, actions).pk)
    day = mine.deal.daily
    assert links(player_client, day) == []
    stop_time(timezone.now() + timedelta(days=1))
    assert links(client, day) == ids((first, second), (second, first), (mine, first))
    assert links(player_client, day) == ids((first, mine), (second, mine), (mine, first))


def test_each_round_compares_with_the_viewer_or_the_winner(player, rival, player_client, client):
    cup = make_competition()
    first, alone = record(rival, cup, 90), record(rival, cup, 10, number=2)
    second, mine = record(*make_players("second"), cup, 50), record(player, cup, 20)
    assert links(player_client, cup) == []
    close(cup)
    assert links(client, cup) == ids((first, second), (alone,), (second, first), (mine, first))
    assert links(player_client, cup) == ids((first, mine), (alone,), (second, mine), (mine, first))


def test_more_rows_take_no_more_queries(db, client):
    counts = []
    for size in (2, 8):
        cup = make_competition()
        for entrant in make_players(*(f"p{size}-{n}" for n in range(size))):
            record(entrant, cup, 10)
        close(cup)
        with CaptureQueriesContext(connection) as queries:
            assert len(links(client, cup)) == size
        counts.append(len(queries))
    assert counts[0] == counts[1]
