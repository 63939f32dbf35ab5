"""Competitions that a crowd has played."""

import random
import time
import uuid
from datetime import timedelta

from django.utils import timezone

from accounts.models import Notice, User
from benchmarks.inside import bulk
from benchmarks.players import WrongAnswerError
from games.models import Game
from games.services import dealing
from leaderboards.competitions.models import Attempt, Competition, Entry, Round
from leaderboards.competitions.services import closing, scoring

dice = random.Random(2)  # noqa: S311


def members(count: int) -> list[int]:
    first = User.objects.count()
    bulk.copy(User(), "username", ((f"member{first + n}",) for n in range(count)))
    return list(User.objects.order_by("pk").values_list("pk", flat=True)[first:])


def result(clock: int) -> tuple[int, int]:
    """A score and a time."""
    return 10 * round(dice.triangular(0, 700, 100)), dice.randrange(clock * 1000)


def played(players: list[int], rounds: int = 1) -> Competition:
    """An open competition in which these players' games are all verified."""
    now = timezone.now()
    competition = Competition.objects.create(
        name="Benchmark",
        variant_slug="klondike",
        rounds=rounds,
        time_limit=360,
        opens_at=now,
        closes_at=now + timedelta(days=7),
        entrants=len(players),
    )
    bulk.copy(Entry(competition=competition), "player_id", zip(players))
    entries = dict(competition.entries.values_list("player", "pk"))
    for number in range(1, rounds + 1):
        deal = dealing.secret_deal(competition.variant)
        round_ = Round.objects.create(competition=competition, number=number, deal=deal)
        games = {player: uuid.uuid4() for player in players}
        rows = ((game, player, *result(360)) for player, game in games.items())
        bulk.copy(_verified_game(round_), "id player_id score time_ms", rows)
        attempts = ((entries[player], game) for player, game in games.items())
        bulk.copy(Attempt(round=round_, is_settled=True), "entry_id game_id", attempts)
    bulk.analyse()
    scoring.recount(competition)
    return competition


def time_the_close(competition: Competition) -> float:
    Competition.objects.filter(pk=competition.pk).update(closes_at=timezone.now())
    start = time.perf_counter()
    closing.close(competition.pk)
    seconds = time.perf_counter() - start
    told = Notice.objects.filter(path=competition.get_absolute_url()).count()
    if told != competition.entrants or competition.entries.filter(rank=None).exists():
        raise WrongAnswerError("The competition did not close.")
    return seconds


def closing_times(sizes: list[int]) -> list[float]:
    everyone = members(max(sizes))
    return [time_the_close(played(everyone[:size], rounds=3)) for size in sizes]


def _verified_game(round_: Round) -> Game:
    now = timezone.now()
    return Game(
        deal=round_.deal,
        variant_slug=round_.deal.variant_slug,
        rules=round_.deal.rules,
        sealed=True,
        kind=Game.Kind.COMPETITION,
        time_limit=round_.competition.time_limit,
        deadline=now,
        finished_at=now,
        ending=Game.Ending.ENDED,
        verification=Game.Verification.VERIFIED,
        state={},
    )
