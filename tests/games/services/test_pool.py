import pytest

from games import engine, solvers
from games.models import Deal, Game, Question
from games.services import asking, dealing, playing, pool, practising, solver_work
from tests.support.games import play, pool_deal, start_game, won_line

pytestmark = pytest.mark.django_db
KLONDIKE = engine.VARIANTS["klondike"]


@pytest.fixture
def next_seed(monkeypatch):
    monkeypatch.setattr(pool, "HURRIED_PAR_SECONDS", 0.05)
    monkeypatch.setattr(pool, "DECIDING_SECONDS", 60)
    return lambda seed: monkeypatch.setattr(pool.shuffle, "random_seed", lambda: seed)


def test_a_stocked_deal_is_secret_and_its_par_is_the_score_of_a_winning_line(
    slug, settings, next_seed
):
    settings.POOL_SIZE = 1
    next_seed(won_line(slug).seed)
    deal = pool.try_a_deal(engine.VARIANTS[slug], lambda _: False)
    played = engine.play(slug, seed=deal.seed, actions=deal.par_line)
    assert (played.won, played.score) == (True, deal.par)
    assert (deal.in_pool, deal.public_seed, deal.public_par) == (True, None, None)
    assert deal.difficulty in Deal.Difficulty.values


def test_an_unwinnable_deal_is_not_stocked(settings, next_seed):
    settings.POOL_SIZE = 1
    next_seed("2")
    assert pool.try_a_deal(KLONDIKE, lambda _: False) is None
    assert not Deal.objects.exists()


def test_the_emptiest_variant_is_stocked_first_and_a_full_pool_idles(settings):
    settings.POOL_SIZE = 1
    for slug in engine.VARIANTS:
        for difficulty in Deal.Difficulty.values:
            pool_deal(slug, difficulty=difficulty)
    assert pool.neediest() is None
    pool.take(KLONDIKE)
    pool.take(engine.VARIANTS["addiction"])
    pool.take(engine.VARIANTS["addiction"])
    assert pool.neediest().slug == "addiction"


def test_each_deal_is_given_out_once_and_then_a_random_one():
    stocked = [pool_deal(), pool_deal()]
    assert [pool.take(KLONDIKE), pool.take(KLONDIKE)] == stocked
    spare = pool.take(KLONDIKE)
    assert (spare.known_winnable, spare.is_secret) == (False, True)


def test_practice_gets_the_difficulty_asked_for_and_leaves_some_for_ranked_play(player):
    for difficulty in ("easy", "easy", "easy", "hard"):
        pool_deal(difficulty=difficulty)
    first = practising.start(player, KLONDIKE, deal_choice="hard")
    second = practising.deal_again(first)
    third = practising.deal_again(second)
    assert [game.deal.difficulty for game in (first, second, third)] == ["hard", "easy", ""]
    assert Deal.objects.filter(in_pool=True).count() == pool.KEPT_FOR_RANKED


@pytest.mark.parametrize(("choice", "winnable"), [("", True), ("random", False)])
def test_the_page_deals_a_winnable_game_by_default(player_client, choice, winnable):
    for _ in range(3):
        pool_deal()
    page = player_client.post("/play/klondike/", {"introduced": 1, "deal": choice}, follow=True)
    assert Game.objects.get().deal.known_winnable == winnable
    assert ("ot known to be winnable" in page.text) != winnable


def test_par_shows_only_once_the_deal_is_revealed(player, player_client, api):
    game = dealing.start(player, pool_deal(par=7777), kind=Game.Kind.DUEL)
    playing.end(game.pk)
    assert "7,777" not in player_client.get(game.get_absolute_url()).text
    assert api.get(f"games/{game.pk}/").json()["par"] is None
    dealing.reveal(game.deal)
    assert "7,777" in player_client.get(game.get_absolute_url()).text
    assert api.get(f"games/{game.pk}/").json()["par"] == 7777


def test_the_result_says_when_par_is_beaten(player, player_client):
    game = play(dealing.start(player, pool_deal(seed="1", par=10)), "AS-f end")
    assert "Better than par" in player_client.get(game.get_absolute_url()).text


def test_a_waiting_question_interrupts_work_for_the_pool(player, settings, next_seed, monkeypatch):
    settings.POOL_SIZE = 1
    next_seed("1")
    monkeypatch.setattr(solver_work, "LOOK_UP_EVERY_SECONDS", 0)
    game = start_game(player)
    grade = solvers.difficulty
    monkeypatch.setattr(solvers, "difficulty", lambda g: asking.ask(player, game.pk) and grade(g))
    solver_work.do_next()
    assert not Deal.objects.filter(in_pool=True).exists()
    solver_work.do_next()
    assert Question.objects.get().verdict == "winnable"
