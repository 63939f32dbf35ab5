"""Challenges and rematches that are withdrawn, deserted, used up or offered again."""

import re
from datetime import timedelta

import pytest

from config.site.personal_data.deleting import delete_account
from games.refusal import Refusal
from games.templatetags.clocks import stopwatch
from leaderboards.duels import selectors, services
from leaderboards.duels.models import Duel
from tests.leaderboards.duels.support import KLONDIKE, SCORING, finish, finished_duel, inbox, seek
from tests.support.boards import listed
from tests.support.games import play, pool_deal

PLAY = {"introduced": "1"}


def challenge(player):
    pool_deal(seed="1")
    return finish(services.challenge(player, KLONDIKE), SCORING).duel


def fresh(duel):
    return Duel.objects.get(pk=duel.pk)


def refused(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code


def deactivate(player):
    player.is_active = False
    player.save()


def test_withdrawing_ends_the_link_reveals_the_deal_and_keeps_the_score(
    player, player_client, rival, client
):
    duel = challenge(player)
    action = f"/duels/{duel.pk}/withdraw/"
    assert action in player_client.get("/duels/").text
    assert listed() == []
    for _ in range(2):
        assert "The challenge was withdrawn" in player_client.post(action, follow=True).text
    assert (fresh(duel).status, fresh(duel).deal.is_secret) == ("expired", False)
    assert len(listed()) == 1
    assert inbox(player) == []
    assert refused(services.accept, rival, duel.secret) == "withdrawn"
    assert "was withdrawn" in client.get(f"/duels/join/{duel.secret}/").text


def test_a_withdrawn_deal_is_secret_until_its_game_is_verified(player):
    seat = services.challenge(player, KLONDIKE)
    assert refused(services.withdraw, player, seat.duel) == "playing"
    play(seat.game, "draw end")
    services.withdraw(player, seat.duel)
    assert (fresh(seat.duel).is_waiting, fresh(seat.duel).deal.is_secret) == (False, True)


def test_only_its_host_withdraws_a_duel_and_only_a_friendly_one_that_waits(player, rival):
    assert refused(services.withdraw, player, finish(seek(player)).duel) == "not_yours"
    duel = challenge(player)
    assert refused(services.withdraw, rival, duel) == "not_yours"
    services.accept(rival, duel.secret)
    assert refused(services.withdraw, player, duel) == "taken"


def test_a_withdrawn_challenge_frees_its_place_no_sooner_than_a_rated_duel(player, stop_time):
    first, *_ = (challenge(player) for _ in range(5))
    services.withdraw(player, first)
    stop_time(first.created_at + timedelta(hours=12, seconds=-1))
    with pytest.raises(Refusal, match="keeps its place for 12 hours"):
        services.challenge(player, KLONDIKE)
    stop_time(first.created_at + timedelta(hours=12))
    assert services.challenge(player, KLONDIKE).duel.is_waiting


def test_a_waiting_rematch_names_its_invitee_who_hears_of_a_withdrawal(
    player, player_client, rival
):
    offer = finish(services.rematch(player, finished_duel(player, rival))).duel
    note = re.search(r"<small.*?</small>", player_client.get("/duels/").text, re.DOTALL)[0]
    assert re.search(r'For .*rival.*<time datetime="\d{4}-', note, re.DOTALL)
    services.withdraw(player, offer)
    assert inbox(rival)[-1] == "player has withdrawn the Klondike rematch."


@pytest.mark.parametrize("again", ["player", "rival"])
def test_either_player_can_offer_an_expired_rematch_again(
    player, rival, client, stop_time, request, again
):
    duel = finished_duel(player, rival)
    old = finish(services.rematch(player, duel)).duel
    stop_time(old.expires_at)
    services.sweep()
    assert refused(services.rematch, rival, duel, only_accept=True) == "expired"
    client.force_login(host := request.getfixturevalue(again))
    action = f"/duels/{duel.pk}/rematch/"
    for page in (duel, old):
        assert action in client.get(page.get_absolute_url()).text
    client.post(action, PLAY)
    new = Duel.objects.get(rematch_of=duel)
    assert (new.host, new.is_waiting) == (host, True)
    assert inbox(new.invited)[-1] == f"{again} offers you a rematch at Klondike."
    assert action not in client.get(old.get_absolute_url()).text


@pytest.mark.parametrize("leave", [delete_account, deactivate])
def test_a_leavers_friendly_duels_end_and_their_rated_ones_do_not(player, rival, leave):
    first, second = finished_duel(player, rival), finished_duel(player, rival)
    made, received = (
        finish(services.rematch(player, first)),
        finish(services.rematch(rival, second)),
    )
    link, rated = challenge(player), finish(seek(player)).duel
    others = challenge(rival)
    leave(player)
    assert set(selectors.waiting()) == {rated, others}
    assert refused(services.accept, rival, link.secret) == "expired"
    assert refused(services.rematch, rival, fresh(first)) == "no_rematch"
    services.sweep()
    assert set(Duel.objects.filter(status="expired")) == {made.duel, received.duel, link}
    assert inbox(rival)[-2:] == ["Your opponent has left, so the Klondike rematch is off."] * 2


def test_a_used_link_leads_a_visitor_to_log_in_and_then_to_the_result(player, rival, client):
    duel = challenge(player)
    link, seat = f"/duels/join/{duel.secret}/", services.accept(rival, duel.secret)
    assert f"/accounts/login/?next={link}" in client.get(link).text.partition("<main")[2]
    assert duel.get_absolute_url() not in client.get(link).text
    finish(seat)
    assert duel.get_absolute_url() in client.get(link).text


def test_no_button_after_a_friendly_game_starts_a_rated_one(player, player_client, rival):
    def primary_buttons():
        page = player_client.get(duel.get_absolute_url()).text.partition("<main")[2]
        assert "/duels/find/" not in page
        return re.findall(r'class="button primary"[^>]*>([^<]+)', page)

    duel = challenge(player)
    assert primary_buttons() == ["Copy the link"]
    finish(services.accept(rival, duel.secret))
    assert primary_buttons() == ["Play a rematch"]


def test_recent_duels_are_in_the_order_of_their_dates(player, player_client, rival):
    first_to_start = challenge(player)
    first_to_close = finished_duel(player, rival)
    services.withdraw(player, first_to_start)
    recent = player_client.get("/duels/").context["recent"]
    assert [sight.duel for sight in recent] == [first_to_start, first_to_close]


@pytest.mark.parametrize(
    ("ms", "rival_ms", "shown"),
    [
        (6372, 15382, "0:06.3"),
        (6372, 6391, "0:06.37"),
        (66002, 66003, "1:06.002"),
        (6372, 6372, "0:06.3"),
    ],
)
def test_a_time_is_as_fine_as_it_takes_to_break_a_tie(ms, rival_ms, shown):
    assert stopwatch(ms, rival_ms) == shown


def test_a_tie_break_is_told_in_those_times(player, player_client, rival):
    first, second = seek(player), seek(rival)
    finish(first)
    finish(second)
    for seat, ms, outcome in ((first, 6372, "won"), (second, 6391, "lost")):
        seat.player.games.update(time_ms=ms)
        seat.player.duel_seats.update(outcome=outcome)
    assert "0:06.37 against 0:06.39." in player_client.get(first.duel.get_absolute_url()).text
