from datetime import timedelta

from accounts.models import User
from games.models import Deal, Game
from games.services import finishing, verifying
from leaderboards.boards import days
from leaderboards.duels import selectors, services, skill
from leaderboards.duels.models import Rating, RatingChange
from leaderboards.duels.services import closing
from tests.leaderboards.duels.support import SCORING, finish, finished_duel, inbox, outcomes, seek
from tests.support.boards import listed
from tests.support.games import age, make_player, play


def rating(player):
    return selectors.rating_of(player, "klondike")


def test_settling_rates_tells_reveals_and_counts_once(player, rival):
    duel = finished_duel(player, rival)
    closing.close(duel)
    services.settle(player.games.get())
    services.sweep()
    assert (duel.status, outcomes(duel)) == ("finished", ["won", "lost"])
    assert (str(rating(player)), str(rating(rival))) == ("1611?", "1389?")
    assert [(c.before, c.after) for c in selectors.rating_history(rival, "klondike")] == [
        (1500, 1389)
    ]
    assert inbox(player) == ["You beat rival at Klondike."]
    assert inbox(rival) == ["You lost to player at Klondike."]
    assert not Deal.objects.get(duel=duel).is_secret
    assert listed() == [(1, "player", 20), (2, "rival", 0)]


def test_equal_scores_go_to_the_quicker_player(player, rival):
    first, second = seek(player), seek(rival)
    age(first.game, 5)
    finish(first, SCORING)
    finish(second, SCORING)
    assert outcomes(first.duel) == ["lost", "won"]


def test_equal_scores_and_times_tie(player, rival, stop_time):
    stop_time()
    finish(seek(player))
    assert outcomes(finish(seek(rival)).duel) == ["tied", "tied"]
    assert (rating(player).value, rating(player).duels) == (1500, 1)


def test_a_game_with_no_move_loses_to_any_that_was_played_and_ties_with_its_like(player, rival):
    finish(seek(player), "end")
    assert outcomes(finish(seek(rival), "draw " * 24 + "reset end").duel) == ["lost", "won"]
    finish(seek(player), "end")
    assert outcomes(finish(seek(rival), "end").duel) == ["tied", "tied"]
    assert listed() == [(1, "rival", -100)]


def test_both_scores_count_on_the_day_that_the_duel_is_settled(player, rival, stop_time):
    midnight = days.end_of(days.today())
    stop_time(midnight - timedelta(hours=1))
    finish(seek(player), SCORING)
    stop_time(midnight + timedelta(hours=1))
    finish(seek(rival))
    assert listed("today") == listed("week") == [(1, "player", 20), (2, "rival", 0)]


def test_a_tie_draws_unequal_ratings_together():
    weak, strong = skill.Skill(1300, 100), skill.Skill(1700, 100)
    assert skill.after(weak, strong, skill.TIE).mu > 1305
    assert skill.after(strong, weak, skill.TIE).mu < 1695


def test_a_rejected_game_loses_whatever_it_claims(player, rival):
    finish(seek(player), score=9000)
    assert outcomes(finish(seek(rival)).duel) == ["lost", "won"]
    assert listed() == [(1, "rival", 0)]


def test_two_rejected_games_both_lose(player, rival):
    finish(seek(player), score=9000)
    assert outcomes(finish(seek(rival), score=8000).duel) == ["lost", "lost"]
    assert rating(player).value == rating(rival).value == 1389


def test_leaving_the_site_mid_game_does_not_dodge_the_loss(player, rival):
    first = seek(player)
    finish(seek(rival), SCORING)
    User.objects.filter(pk=player.pk).update(is_active=False)
    verifying.verify(finishing.up_to_date(age(first.game, 3600)).pk)
    assert (rating(player).value, rating(rival).value) == (1389, 1611)
    assert listed("rating") == [(1, "rival", 1611)]


def test_the_sweep_closes_a_duel_whose_signal_was_lost(player, rival):
    first, second = finish(seek(player), SCORING), seek(rival)
    play(second.game, "end")
    services.sweep()
    assert outcomes(first.duel) == ["", ""]
    Game.objects.update(verification="verified")
    services.sweep()
    assert outcomes(first.duel) == ["won", "lost"]


def test_an_unmatched_duel_expires_unrated(player, stop_time):
    duel = finish(seek(player), SCORING).duel
    services.sweep()
    assert Deal.objects.get(duel=duel).is_secret
    assert listed() == []
    stop_time(duel.expires_at)
    services.sweep()
    duel.refresh_from_db()
    assert (duel.status, Deal.objects.get(duel=duel).public_par) == ("expired", 5000)
    assert inbox(player) == ["Nobody took up your Klondike rated duel, so it has expired."]
    assert (Rating.objects.count(), listed()) == (0, [(1, "player", 20)])


def test_a_last_second_opponent_keeps_the_whole_clock(player, rival, stop_time):
    duel = finish(seek(player)).duel
    stop_time(duel.expires_at - timedelta(seconds=1))
    second = seek(rival)
    Game.objects.filter(pk=second.game_id).update(started_at=duel.expires_at)
    stop_time(duel.expires_at + timedelta(seconds=60))
    services.sweep()
    assert Deal.objects.get(duel=duel).is_secret
    assert outcomes(finish(second, SCORING).duel) == ["lost", "won"]


def test_ratings_can_be_rebuilt_and_stop_being_provisional(player, rival):
    third = make_player("third")
    for pair in [(player, rival), (third, player), (player, third), (rival, player)]:
        finished_duel(*pair)
    assert rating(player).is_provisional
    finished_duel(player, rival)
    assert not rating(player).is_provisional

    def everything():
        changes = RatingChange.objects.order_by("seat").values("seat", "at", "before", "after")
        return list(Rating.objects.order_by("pk").values()), list(changes)

    before = everything()
    Rating.objects.update(mu=1, duels=99)
    services.rebuild_ratings("klondike")
    assert everything() == before
