import time
from unittest.mock import Mock

import pytest

from games import engine, solvers
from games.models import Deal, Game, Question
from games.services import asking, dealing, playing, pool, practising, solver_work
from tests.support.blunders import skip_improving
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


def work_until_idle(monkeypatch, grades):
    """Run the pool with a solver that wins the grades listed for a variant, in turn. None loses."""
    tried = []

    def solve(game, budget):
        tried.append(game.variant.slug)
        return solvers.Solution("winnable" if grade(game) else "unknown", 0, score=1)

    def grade(game):
        turns = grades.get(game.variant.slug, Deal.Difficulty.values)
        return turns[(tried.count(game.variant.slug) - 1) % len(turns)]

    monkeypatch.setattr(solvers, "solve", solve)
    monkeypatch.setattr(solvers, "difficulty", grade)
    skip_improving(monkeypatch)
    while variant := pool.neediest():
        pool.try_a_deal(variant, lambda _: False)
        assert len(tried) < 100
    return tried


def stock(slug):
    return Deal.objects.filter(in_pool=True, variant_slug=slug).count()


def test_a_variant_that_is_never_won_takes_only_its_turn_and_then_rests(settings, monkeypatch):
    settings.POOL_SIZE = 1
    tried = work_until_idle(monkeypatch, {"klondike": [None]})
    assert tried == [*engine.VARIANTS] * 3 + ["klondike"] * (pool.MOST_MISSES - 3)
    assert {slug: stock(slug) for slug in engine.VARIANTS} == dict.fromkeys(tried, 3) | {
        "klondike": 0
    }
    an_hour_on = time.time() + pool.REST_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: an_hour_on)
    assert pool.neediest() == KLONDIKE


def test_a_missing_difficulty_is_given_up_until_a_deal_is_taken(settings, monkeypatch):
    settings.POOL_SIZE = 2
    grades = {"klondike": ["easy", "medium"]}
    assert work_until_idle(monkeypatch, grades).count("klondike") == 4 + pool.MOST_MISSES
    pool.take(KLONDIKE, difficulty="easy")
    assert work_until_idle(monkeypatch, grades) == ["klondike"]
    assert stock("klondike") == 4


def test_a_crash_counts_as_a_miss_and_an_interruption_does_not(settings, monkeypatch):
    settings.POOL_SIZE = 1
    assert pool.try_a_deal(KLONDIKE, lambda _: True) is None
    assert pool.neediest() == KLONDIKE
    monkeypatch.setattr(solvers, "solve", Mock(side_effect=solvers.SolverError))
    with pytest.raises(solvers.SolverError):
        pool.try_a_deal(KLONDIKE, lambda _: False)
    assert pool.neediest() not in (KLONDIKE, None)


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


def test_the_worker_releases_memory_after_work_and_not_when_idle(player, settings, monkeypatch):
    settings.POOL_SIZE = 0
    monkeypatch.setattr(solver_work.memory, "release", release := Mock())
    asking.ask(player, start_game(player).pk)
    solver_work.do_next()
    solver_work.do_next()
    assert release.call_count == 1
