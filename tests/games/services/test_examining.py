import pytest
from django.db.models import F

from games.models import Game
from games.services import dealing, examining, verifying
from tests.support.games import log_of, make_deal, play, win_game, won_line


def kinds(game):
    return [sign.kind for sign in examining.examine(game)]


@pytest.mark.parametrize(("ms", "flagged"), [(0, True), (5000, True), (60_000, False)])
def test_a_win_in_one_request_is_judged_by_the_time_since_play(player, ms, flagged):
    game = win_game(player, kind="duel", time_limit=360)
    game.moves.update(ms=ms)
    assert ("pace" in kinds(game)) == flagged


@pytest.mark.parametrize(
    ("gap_ms", "batched", "flagged"), [(20, False, True), (20, True, True), (200, False, False)]
)
def test_moves_at_a_machines_pace_are_flagged(player, gap_ms, batched, flagged):
    game = win_game(player, kind="duel", time_limit=360)
    game.moves.update(ms=F("seq") * gap_ms, batched=batched)
    game.time_ms = game.seq * gap_ms
    game.save()
    verifying.verify(game.pk)
    game.refresh_from_db()
    assert (game.pace_flagged, game.verification) == (flagged, "verified")


def at_leisure(game):
    """Each move in its own request, at uneven times."""
    game.moves.update(ms=F("seq") * F("seq") * 40 + 2000, batched=False)
    return game


def win_on(deal, player):
    game = play(dealing.start(player, deal, kind="daily"), won_line(deal.variant_slug).actions)
    verifying.verify(game.pk)
    return at_leisure(game)


@pytest.fixture
def deal(db):
    return make_deal("crescent", won_line("crescent").seed, secret=True)


def test_the_solvers_line_is_compared_when_the_deal_has_one(player, deal):
    game = win_on(deal, player)
    assert kinds(game) == []
    game.deal.par_line = " ".join(log_of(game))
    assert kinds(game) == ["solver_line"]


def test_a_copy_gets_a_sign_and_its_source_does_not(player, rival, deal):
    source, copy = win_on(deal, rival), win_on(deal, player)
    assert (kinds(source), kinds(copy)) == ([], ["earlier_game"])


def test_a_players_own_earlier_game_is_no_evidence(player, deal):
    practice = play(dealing.start(player, deal), won_line("crescent").actions)
    verifying.verify(practice.pk)
    assert kinds(win_on(deal, player)) == []


def test_the_source_is_found_in_a_crowd_with_six_reads(
    player, rival, deal, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(examining, "NEAREST", 4)
    monkeypatch.setattr(examining, "BEST", 1)
    win_on(deal, rival)
    for _ in range(6):
        verifying.verify(play(dealing.start(rival, deal), "reshuffle end").pk)
    copy = Game.objects.select_related("deal", "player").get(pk=win_on(deal, player).pk)
    with django_assert_max_num_queries(6) as queries:
        assert kinds(copy) == ["earlier_game"]
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_win_posted_after_a_wait_moves_cards_that_were_never_shown(player):
    game = win_game(player, kind="duel", time_limit=360)
    game.moves.update(ms=60_000)
    assert kinds(game) == ["unseen_cards"]
