from importlib import import_module

import pytest
from django.apps import apps

from games.models import Deal
from games.services import dealing, playing, verifying
from tests.support.games import make_deal, start_game, win_game, won_line
from tests.support.proofs import proved_deal

pytestmark = pytest.mark.django_db
UNKNOWN = "ot known to be winnable"
SEED = won_line("klondike").seed


def winnable(*deals):
    return [Deal.objects.get(pk=deal.pk).known_winnable for deal in deals]


def test_a_win_changes_the_label_on_every_revealed_row_of_its_seed(player, rival, client, api):
    lost = playing.end(start_game(rival, seed=SEED).pk).game
    pages = (lost.get_absolute_url(), f"/deals/klondike/{SEED}/")
    assert [UNKNOWN in client.get(page).text for page in pages] == [True, True]
    verifying.verify(win_game(player).pk)
    assert [UNKNOWN in client.get(page).text for page in pages] == [False, False]
    assert "Winnable</span>" in client.get(pages[1]).text
    answer = api.get(f"games/{lost.pk}/").json()
    assert (answer["known_winnable"], answer["winnable"]) == (True, None)


def test_a_win_on_a_secret_deal_is_told_only_to_the_winner(player, player_client, rival, client):
    typed = make_deal(seed=SEED)
    won = win_game(player, secret=True, kind="duel")
    verifying.verify(won.pk)
    theirs = dealing.start(rival, won.deal, kind="duel")
    client.force_login(rival)
    assert UNKNOWN in client.get(theirs.get_absolute_url()).text
    assert UNKNOWN not in player_client.get(won.get_absolute_url()).text
    assert winnable(won.deal, typed) == [False, False]
    dealing.reveal(won.deal)
    assert winnable(won.deal, typed) == [True, True]


def test_the_upgrade_finds_earlier_wins(player):
    twin, other = make_deal(seed=SEED), make_deal(seed="other")
    secret_twin = make_deal("freecell", won_line("freecell").seed)
    games = [win_game(player), win_game(player, "freecell", secret=True, kind="duel")]
    for game in games:
        verifying.verify(game.pk)
    Deal.objects.update(won=False)
    import_module("games.migrations.0003_prove_first_and_reserve").record_wins(apps, None)
    assert winnable(games[0].deal, twin, other, secret_twin) == [True, True, False, False]


def test_pages_cope_with_a_winnable_deal_that_has_no_par_yet(player, player_client):
    game = playing.end(dealing.start(player, proved_deal()).pk).game
    address = f"/deals/klondike/{game.deal.seed}/"
    for page in (game.get_absolute_url(), address, f"{address}par/"):
        text = player_client.get(page).text
        assert "still to come" in text, page
        assert UNKNOWN not in text
        assert "None" not in text
