"""Starting a round: once for each player, and never after the closing time."""

from http import HTTPStatus

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.models import Game
from games.refusal import Refusal
from games.services import dealing, finishing, pool
from leaderboards import ranking
from leaderboards.competitions import selectors
from leaderboards.competitions.models import Attempt, Competition, Entry, Round
from leaderboards.competitions.services import reserving
from leaderboards.competitions.services.locks import lock
from leaderboards.tallies import sort_key

REFUSALS = {
    "no_such_round": "This competition has no such round. Pick one from its page.",
    "members_only": "This competition is for a club's members. Ask for an invitation link.",
    "account_needed": "Competitions need an account. Sign up or log in to play.",
    "not_open": "This competition has not opened yet. Come back when it does.",
    "closed": "This competition has closed, so no more rounds can be started.",
    "cancelled": "This competition was cancelled, so no more rounds can be started.",
    "void": "The organisers voided this round, so it counts for nobody. Play another.",
    "disqualified": "You were disqualified from this competition. Your inbox says why.",
}
# Any other refusal is a matter of timing, and so a conflict.
STATUSES = {
    "no_such_round": HTTPStatus.NOT_FOUND,
    "members_only": HTTPStatus.FORBIDDEN,
    "account_needed": HTTPStatus.FORBIDDEN,
    "disqualified": HTTPStatus.FORBIDDEN,
}


@pool.restocking
def enter(player: User, competition: Competition, number: int) -> Game:
    """The player's game for a round, started now unless they already have one."""
    with transaction.atomic():
        try:
            competition = lock(competition.pk)
        except Competition.DoesNotExist:
            # An organiser has just deleted it, or skipped its week.
            raise _refusal("cancelled") from None
        if not 1 <= number <= competition.rounds:
            raise _refusal("no_such_round")
        own = selectors.games_of(competition).select_related("deal")
        game = own.filter(attempt__entry__player=player, attempt__round__number=number).first()
        game = game or _start(player, competition, number)
    return finishing.up_to_date(game)


def _start(player: User, competition: Competition, number: int) -> Game:
    _check_may_start(player, competition)
    entry = _entry(player, competition)
    if entry.is_disqualified:
        raise _refusal("disqualified")
    round_ = competition.round_set.filter(number=number).first() or Round.objects.create(
        competition=competition, number=number, deal=reserving.take(competition, number)
    )
    if round_.is_void:
        raise _refusal("void")
    game = dealing.start(
        player, round_.deal, kind=Game.Kind.COMPETITION, time_limit=competition.time_limit
    )
    # Dealing takes a moment. Raising here rolls the game back.
    if game.started_at >= competition.closes_at:
        raise _refusal("closed")
    Attempt.objects.create(entry=entry, round=round_, game=game)
    return game


def _check_may_start(player: User, competition: Competition) -> None:
    if player.is_guest:
        raise _refusal("account_needed")
    if not selectors.may_enter(player, competition):
        raise _refusal("members_only")
    if competition.is_cancelled:
        raise _refusal("cancelled")
    status = competition.status
    if status != Competition.Status.OPEN:
        raise _refusal("not_open" if status == Competition.Status.SCHEDULED else "closed")


def _entry(player: User, competition: Competition) -> Entry:
    if entry := competition.entries.filter(player=player).first():
        return entry
    unplayed = ranking.total([None] * competition.counting_rounds, competition.time_limit)
    key = sort_key(unplayed)
    selectors.ladder(competition).retally(come=[key])
    Competition.objects.filter(pk=competition.pk).update(entrants=F("entrants") + 1)
    return competition.entries.create(player=player, sort_key=key, **unplayed._asdict())


def _refusal(code: str) -> Refusal:
    return Refusal(code, REFUSALS[code], STATUSES.get(code, HTTPStatus.CONFLICT))
