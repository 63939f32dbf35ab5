from tests.support.player import Player
from tests.support.site import Site, wait_for


def test_a_new_site_stocks_its_own_pool(tmp_path):
    with Site(tmp_path, EVENHAND_POOL_SIZE=5) as site:
        player = Player(site)

        def winnable_game():
            game = player.api("games/", variant="klondike", deal="winnable")
            return game if game["known_winnable"] else None

        game = wait_for(winnable_game, "a winnable deal", timeout=180)
        assert game["par"] is None
        ended = player.api(f"games/{game['id']}/actions/", seq=0, actions=["end"])
        assert ended["par"] > 2000
