"""Holding an impossible game, the staff's queue, and what follows a ruling."""

from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from config.site.personal_data import records
from config.site.personal_data.deleting import delete_account
from games.models import Deal, Evidence, Game
from games.services import examining, verifying
from leaderboards import rebuilding
from leaderboards.competitions.export import standings_csv
from leaderboards.daily import selectors as dailies
from leaderboards.daily import services as daily
from leaderboards.daily.models import Daily
from leaderboards.duels import services as duels
from leaderboards.duels.models import Rating
from leaderboards.judging import services as judging
from leaderboards.judging.models import Case
from leaderboards.judging.selectors import waiting_evidence
from tests.leaderboards.competitions.helpers import (
    close,
    make_competition,
    make_organiser,
    make_players,
    play_round,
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
from tests.support.games import (
    Api,
    make_player,
    play,
    play_by_hand,
    pool_deal,
    refusal,
    start_game,
    won_line,
)
from tests.support.races import together

WIN = won_line("klondike")
QUEUE = "/admin/leaderboards/case/"


@pytest.fixture
def judge(db):
    judge = make_player("judge", is_staff=True)
    judge.user_permissions.add(Permission.objects.get(codename="change_game"))
    return judge


@pytest.fixture
def desk(judge):
    client = Client()
    client.force_login(judge)
    return client


def case(game):
    return Case.objects.get(pk=game.pk)


def daily_win(player, how=play):
    Deal.objects.filter(in_pool=True).delete()
    pool_deal(seed=WIN.seed)
    game = how(daily.enter(player, KLONDIKE), WIN.actions)
    verifying.verify(game.pk)
    return case(game)


def today():
    return [row.entry.player.username for row in dailies.standings(Daily.objects.get())[:]]


def ratings():
    return {r.player.username: (r.mu, r.sigma, r.duels) for r in Rating.objects.all()}


def press(desk, game, tool, **form):
    response = desk.post(f"{QUEUE}{game.pk}/{tool}/", form)
    assert response.status_code == 302


def log():
    return list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True))


def test_a_win_sent_at_once_is_held_until_staff_clear_it(desk, player, player_client):
    game = daily_win(player)
    daily.sweep()
    assert (game.verification, listed(), today()) == ("verified", [], [])
    why = game.evidence.get(kind="pace").detail
    assert why in inbox(player)[0]
    assert why in player_client.get(game.get_absolute_url()).text
    assert "hx-trigger" not in player_client.get(f"/games/{game.pk}/").text
    assert "Impossible pace" in desk.get(QUEUE).text
    assert why in desk.get(f"{QUEUE}{game.pk}/change/").text

    press(desk, game, "clear")
    press(desk, game, "clear")
    assert (listed(), today()) == ([(1, "player", WIN.score)], ["player"])
    assert str(game.pk) not in desk.get(QUEUE).text
    assert str(game.pk) in desk.get(f"{QUEUE}?show=cleared").text
    press(desk, game, "reopen")
    assert (listed(), today(), log()) == ([], [], ["Cleared.", "Reopened."])
    assert len(inbox(player)) == 3


def test_an_untimed_daily_game_is_not_examined(player):
    pool_deal(seed=WIN.seed)
    game = play(daily.enter(player, KLONDIKE, timed=False), WIN.actions)
    verifying.verify(game.pk)
    assert (case(game).held, game.evidence.count(), inbox(player)) == (False, 0, [])


def test_an_upgrade_queues_an_old_impossible_game_and_holds_nothing(player, rival):
    fast, honest = daily_win(player), daily_win(rival, play_by_hand)
    Game.objects.update(held=False, pace_flagged=False)
    Evidence.objects.all().delete()
    rebuilding.after_upgrade()
    assert [(sign.game_id, sign.kind) for sign in waiting_evidence()] == [(fast.pk, "pace")]
    assert (today(), case(honest).pace_flagged) == (["player", "rival"], False)


def test_a_judge_cannot_clear_their_own_game(desk, judge):
    game = daily_win(judge)
    assert "Ask another judge" in desk.post(f"{QUEUE}{game.pk}/clear/").text
    assert case(game).held


def test_a_struck_game_says_so_and_private_practice_stays_private(client, desk, judge, player):
    game = play(start_game(player), SCORING)
    judging.strike(case(game), by=judge, reason="A solver")
    page = client.get(game.get_absolute_url()).text
    assert "Struck off" in page
    assert "A solver" not in page
    assert str(game.pk) in desk.get(QUEUE, {"show": "struck", "q": "PLAYER"}).text
    assert str(game.pk) not in desk.get(QUEUE, {"show": "struck", "q": "judge"}).text
    player.private_practice = True
    player.save()
    answer = Api(judge).post(f"games/{game.pk}/strike/", reason="Again").json()
    assert (answer["board"], answer["seed"]) == ({}, None)


def test_a_fault_in_examining_delays_no_verdict_and_excuses_no_pace(player, monkeypatch, caplog):
    monkeypatch.setattr(examining, "signs_in", lambda *arguments: 1 / 0)
    game = daily_win(player)
    assert (game.verification, game.held) == ("verified", True)
    assert "Could not examine" in caplog.text


def test_the_same_win_at_a_hands_pace_counts_at_once(player):
    daily_win(player, play_by_hand)
    assert (listed(), inbox(player)) == ([(1, "player", WIN.score)], [])


@pytest.mark.parametrize(("by_token", "held"), [(True, False), (False, True)])
def test_a_site_that_invites_programs_holds_only_what_claims_to_be_a_hand(
    settings, player, by_token, held
):
    settings.RANKED_API = True

    def send(game, actions):
        Game.objects.filter(pk=game.pk).update(by_token=by_token)
        return play(game, actions)

    assert daily_win(player, send).held is held
    assert bool(listed()) is not held


def test_the_api_lists_evidence_and_strikes_a_game_once(judge, player):
    game, api = daily_win(player), Api(judge)
    pace = game.evidence.get(kind="pace")
    row = {"game": str(game.pk), "player": "player", "kind": "pace", "detail": pace.detail}
    assert row in api.get("evidence/").json()["results"]
    route = f"games/{game.pk}/strike/"
    for reason in ("", " ", "x" * 301, "a\0b"):
        assert refusal(api.post(route, reason=reason)) == (400, "invalid")
    for _ in range(2):
        answer = api.post(route, reason="A program").json()
        assert (answer["id"], answer["struck"]) == (str(game.pk), True)
    assert (answer["board"], answer["seed"]) == ({}, None)
    assert api.get("evidence/").json() == {"next": None, "results": []}
    assert log() == ["Struck off: A program"]
    assert inbox(player)[1].endswith("The reason: A program")


def test_only_staff_with_the_right_may_judge(judge, player):
    game = daily_win(player)
    judge.is_staff = False
    judge.save()
    for person in (judge, player, make_organiser()):
        assert refusal(Api(person).get("evidence/"))[0] == 403
        assert refusal(Api(person).post(f"games/{game.pk}/strike/", reason="No"))[0] == 403
    assert not case(game).struck


def test_a_held_duel_waits_for_its_close_and_holds_the_rating_that_it_won(judge, player, rival):
    pool_deal(seed=WIN.seed)
    seat = finish(duels.find(player, KLONDIKE), WIN.actions)
    assert Api(judge).get("evidence/").json()["results"] == []
    finish(duels.find(rival, KLONDIKE))
    assert Api(judge).get("evidence/").json()["results"][0]["game"] == str(seat.game_id)
    assert (listed(), listed("rating")) == ([(1, "rival", 0)], [(1, "rival", 1389)])
    judging.clear(case(seat.game), by=judge)
    assert listed("rating") == [(1, "player", 1611), (2, "rival", 1389)]


def test_an_opponent_gets_their_rating_back_and_later_duels_follow(desk, player, rival):
    [third] = make_players("third")
    duel = finished_duel(player, rival)
    finished_duel(rival, third)
    before, game = ratings(), duel.seats.get(player=player).game
    press(desk, game, "strike", reason="A solver")
    assert outcomes(duel) == ["", ""]
    assert listed("rating") == [(1, "rival", 1611), (2, "third", 1389)]
    assert "no result" in inbox(rival)[-1]
    assert "A solver" not in inbox(rival)[-1]
    assert "The duel has no result" in desk.get(duel.get_absolute_url()).text
    press(desk, game, "restore")
    assert (outcomes(duel), ratings()) == (["won", "lost"], before)
    assert inbox(rival)[-1].endswith("You lost to player at Klondike.")


def test_striking_a_loser_takes_nothing_from_the_winner(judge, player, rival):
    duel = finished_duel(player, rival)
    before = ratings()
    judging.strike(case(duel.seats.get(player=rival).game), by=judge, reason="A solver")
    assert (outcomes(duel), ratings()) == (["won", "lost"], before)
    assert listed() == [(1, "player", 20)]


def test_all_of_a_players_games_leave_every_ranking_and_come_back(desk, player, rival):
    finished_duel(player, rival)
    competition = make_competition(rounds=1)
    game = play_round(player, competition)
    play_round(rival, competition, actions="draw end")
    close(competition)
    waiting = seek(player)
    opponent = duels.find(rival, KLONDIKE)
    unmatched = seek(player)
    daily_win(player, play_by_hand)

    def rankings():
        return listed(), listed("rating"), today(), table(competition)

    before = rankings()
    press(desk, game, "strike-all", reason="A second account")
    assert rankings() == (
        [(1, "rival", 0)],
        [],
        [],
        [(1, "rival", 0, "gold"), (2, "player", 0, "")],
    )
    assert "gold medal" in " ".join(inbox(rival)[-2:])
    assert b",struck," in standings_csv(competition)
    finish(waiting, SCORING)
    assert seek(rival).duel != unmatched.duel
    assert outcomes(finish(opponent).duel) == ["", ""]

    press(desk, game, "restore-all")
    assert outcomes(waiting.duel) == ["won", "lost"]
    assert rankings()[2:] == before[2:]
    assert log() == [
        "Struck off all the player’s games (5): A second account",
        "Restored all the player’s games (5).",
    ]


def test_a_ruling_is_exported_and_loses_the_name_with_the_account(judge, player, rival):
    game = finished_duel(player, rival).seats.get(player=player).game
    game.evidence.create(kind="solver_line", detail="It agrees.")
    judging.strike(case(game), by=judge, reason="Player owned up")
    [exported] = records.games(player)
    assert exported["strike_reason"] == "Player owned up"
    assert exported["evidence"] == [{"kind": "solver_line", "detail": "It agrees."}]
    delete_account(player)
    assert (case(game).strike_reason, log()) == ("… owned up", ["Struck off: … owned up"])


@pytest.mark.django_db(transaction=True)
def test_two_judges_at_once_rule_once(judge, player, rival):
    game = finished_duel(player, rival).seats.get(player=player).game
    together([partial(judging.strike, case(game), by=judge, reason="A solver")] * 4)
    assert (log(), ratings(), len(inbox(rival))) == (["Struck off: A solver"], {}, 2)
