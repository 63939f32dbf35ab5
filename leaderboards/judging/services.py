"""Rulings. Each is recorded in History and told to the player, and a second press does nothing.

A ruling on many games commits a contest at a time, so that nobody waits long for a lock. If it is
cut short, every ranking still agrees with the games, and making it again does the rest.
"""

from http import HTTPStatus
from typing import Any
from uuid import uuid4

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import inbox
from accounts.models import Notice, User
from games import kinds
from games.models import Evidence, Game
from games.refusal import Refusal
from leaderboards import history
from leaderboards.judging.models import Case
from leaderboards.judging.selectors import UNJUDGED

MAX_REASON = 300
STRUCK = Q(struck_at__isnull=False)


def clear(case: Case, *, by: User) -> None:
    """The evidence shows nothing. Only a player whose game was held knew of it, and is told."""
    _refuse_own(case, by)
    if _rule(_only(case), UNJUDGED, cleared_at=timezone.now(), held=False):
        history.record(by, case, "Cleared.")
        if case.held:
            _tell(case, f"Staff have cleared {_named(case)}, so it now counts.")


def reopen(case: Case, *, by: User) -> None:
    """Take back a clearing: the game returns to the queue, and is held again if it was."""
    held = case.evidence.filter(kind=Evidence.Kind.PACE).exists()
    if _rule(_only(case), Q(cleared_at__isnull=False), cleared_at=None, held=held):
        history.record(by, case, "Reopened.")
        if held and not case.struck:
            _tell(case, f"Staff are looking at {_named(case)} again, so it is held for now.")


def strike(case: Case, *, by: User, reason: str) -> None:
    reason = _checked(reason)
    if _rule(_only(case), ~STRUCK, struck_at=timezone.now(), strike_reason=reason):
        history.record(by, case, f"Struck off: {reason}")
        _tell(case, f"Staff struck off {_named(case)}, so it does not count. The reason: {reason}")


def strike_all(case: Case, *, by: User, reason: str) -> None:
    """Every game that this one's player has started so far."""
    reason = _checked(reason)
    games = Game.objects.filter(player=case.player)
    if count := _rule(games, ~STRUCK, struck_at=timezone.now(), strike_reason=reason):
        history.record(by, case, f"Struck off all the player’s games ({count:,}): {reason}")
        text = f"Staff struck off all your games, so none of them counts. The reason: {reason}"
        _tell(case, text, reverse("games:history"))


def restore(case: Case, *, by: User) -> None:
    """Take back a strike. The game is as it was before, which may be held."""
    _refuse_own(case, by)
    if _rule(_only(case), STRUCK, struck_at=None, strike_reason=""):
        history.record(by, case, "Restored.")
        _tell(case, f"Staff have restored {_named(case)}, which they had struck off.")


def restore_all(case: Case, *, by: User) -> None:
    _refuse_own(case, by)
    games = Game.objects.filter(player=case.player)
    if count := _rule(games, STRUCK, struck_at=None, strike_reason=""):
        history.record(by, case, f"Restored all the player’s games ({count:,}).")
        text = "Staff have restored all your games that they had struck off."
        _tell(case, text, reverse("games:history"))


def _rule(games: QuerySet[Game], applies: Q, **fields: Any) -> int:
    """Change the games to which a ruling applies, and say how many those were."""
    counts: list[int] = []
    for kind, policy in kinds.POLICIES.items():
        if games.filter(applies, kind=kind).exists():
            policy.revise(
                games.filter(kind=kind),
                lambda ruled: counts.append(ruled.filter(applies).update(**fields)),
            )
    return sum(counts)


def _refuse_own(case: Case, by: User) -> None:
    """A superuser may be a small site's only judge."""
    if case.player == by and not by.is_superuser:
        raise Refusal("own_game", "This is your own game. Ask another judge.", HTTPStatus.FORBIDDEN)


def _only(case: Case) -> QuerySet[Game]:
    return Game.objects.filter(pk=case.pk)


def _checked(reason: str) -> str:
    if not 0 < len(reason.strip()) <= MAX_REASON:
        message = f"Give a reason of up to {MAX_REASON} characters. The player will read it."
        raise Refusal("invalid", message, HTTPStatus.BAD_REQUEST)
    return reason.strip()


def _named(game: Game) -> str:
    return f"your {game.variant.name} game of {game.score:,} points"


def _tell(game: Game, text: str, path: str = "") -> None:
    # A ruling can be reversed and made again, so each has a key of its own.
    key = f"game:{game.pk}:{uuid4().hex}"
    inbox.deliver(
        [Notice(user=game.player, key=key, text=text, path=path or game.get_absolute_url())]
    )
