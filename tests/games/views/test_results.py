import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games import engine
from games.models import Game
from games.services import verifying
from tests.support.games import play, start_game, win_game, won_line


def words(response):
    return re.sub(r"\s+", " ", strip_tags(response.text.replace("<", " <")))


def test_the_result_breaks_the_score_down(player_client, player, slug):
    line = won_line(slug)
    page = words(player_client.get(win_game(player, slug).get_absolute_url()))
    points = engine.play(slug, seed=line.seed, actions=line.actions).points
    assert "You won" in page
    for kind, value in (points | {"Total": line.score}).items():
        assert f"{kind} {value:,}" in page


def test_the_verification_is_polled_for_until_it_arrives(player_client, player):
    honest, forged = (play(start_game(player), "AS-f end") for _ in range(2))
    Game.objects.filter(pk=forged.pk).update(score=25)
    for game, news in ((honest, "Verified"), (forged, "the actions score 20")):
        poll = re.search(r'hx-get="(.+?)"', player_client.get(game.get_absolute_url()).text)[1]
        assert player_client.get(poll).status_code == 204
        verifying.verify(game.pk)
        page = player_client.get(poll).text
        assert news in page
        assert "hx-get" not in page


def test_a_poll_leaves_messages_for_the_next_page(player_client, player):
    game = play(start_game(player), "AS-f end")
    player_client.post("/accounts/preferences/", {"card_back": "waves", "table_colour": "blue"})
    assert "saved" not in player_client.get(f"/games/{game.pk}/verification/").text
    assert "saved" in player_client.get(game.get_absolute_url()).text


def test_the_replay_downloads_once_the_deal_is_revealed(player_client, player):
    game = play(start_game(player, secret=True), "AS")
    address = f"/games/{game.pk}/replay.txt"
    assert player_client.get(address).status_code == 403
    play(game, "end")
    response = player_client.get(address)
    assert response["Content-Disposition"] == f'attachment; filename="klondike-{game.pk}.txt"'
    assert engine.check_replay(engine.read_replay(response.content)).score == 20


def test_history_lists_ones_own_games_and_resumes_the_unfinished(player_client, player, rival):
    ended = play(start_game(player), "AS-f end")
    running = start_game(player, "addiction")
    play(start_game(rival), "end")
    response = player_client.get("/games/")
    assert list(response.context["page"]) == [running, ended]
    assert "Klondike 20 Ended" in words(response)
    assert words(response).count("Resume") == 1


def test_history_is_paged_and_costs_no_query_a_game(player_client, player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            player_client.get("/games/")
        return len(captured)

    oldest = start_game(player)
    for_one = queries()
    for _ in range(25):
        start_game(player)
    assert queries() == for_one
    assert list(player_client.get("/games/?page=2").context["page"]) == [oldest]


def test_a_visitor_has_no_history(client, player):
    play(start_game(player), "end")
    assert "No games yet" in client.get("/games/").text
