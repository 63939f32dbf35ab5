"""A member's data as plain records. Fields are named one by one, so a new secret stays in."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db.models import F
from knox.models import AuthToken

from accounts import preferences
from accounts.models import User
from games.models import Game, Submission
from games.selectors import own_games
from leaderboards.boards.models import BoardEntry
from leaderboards.competitions.models import FeedRenewal, SeasonRow
from leaderboards.duels.selectors import own_duels, sight

Record = Mapping[str, Any]


def account(user: User) -> Record:
    names = "username email first_name last_name date_joined last_login is_staff is_superuser"
    return _pick(user, names) | {"preferences": _pick(user, " ".join(preferences.NAMES))}


def email_addresses(user: User) -> Iterable[Record]:
    return list(EmailAddress.objects.filter(user=user).values("email", "verified", "primary"))


def notices(user: User) -> Iterator[Record]:
    for notice in user.notices.select_related("about").order_by("pk").iterator():
        yield _pick(notice, "created_at message path is_read")


def unsent_emails(user: User) -> Iterable[Record]:
    return user.letters.values("to", "subject", "tries", "due_at")


def groups(user: User) -> Iterable[Record]:
    return user.groups.values("name")


def permissions(user: User) -> Iterable[Record]:
    return user.user_permissions.values("name")


def tokens(user: User) -> Iterable[Record]:
    own = AuthToken.objects.filter(user=user)
    return list(own.values("created", "expiry", name=F("namedtoken__name")))


def clubs(user: User) -> Iterable[Record]:
    return user.clubs.values("name")


def calendar_renewals(user: User) -> Iterable[Record]:
    return FeedRenewal.objects.filter(player=user).values("count", name=F("series__name"))


def reminders(user: User) -> Iterator[Record]:
    for reminder in user.reminders.select_related("competition", "series"):
        yield {"of": str(reminder.competition or reminder.series), "asked_at": reminder.asked_at}


def submissions(user: User) -> Iterator[Record]:
    for submission in Submission.objects.filter(player=user).iterator(chunk_size=10):
        yield _pick(submission, "id created_at verification score error text")


def games(user: User) -> Iterator[Record]:
    for game in own_games(user).defer("state").prefetch_related("evidence").iterator(500):
        evidence = [_pick(sign, "kind detail") for sign in game.evidence.all()]
        yield {
            **_pick(game, "id kind started_at finished_at time_limit time_ms score best_streak"),
            **_pick(game, "ending verification voided_at assisted by_token head_start"),
            **_pick(game, "disqualified cancelled held cleared_at struck_at strike_reason"),
            "evidence": None if game.deal.is_secret else evidence,
            "variant": game.variant_slug,
            "commitment": game.deal.commitment if game.deal.seed else None,
            "seed": game.deal.public_seed,
            "par": game.deal.public_par,
            "replay": None if game.deal.is_secret else replay_path(game),
        }


def replay_path(game: Game) -> str:
    return f"replays/{game.started_at:%Y-%m-%d}-{game.variant_slug}-{game.pk}.txt"


def duels(user: User) -> Iterator[Record]:
    for duel in own_duels(user).iterator(chunk_size=200):
        seen = sight(duel, user)
        mine, theirs = seen.mine, seen.theirs
        change = getattr(mine, "change", None)
        yield {
            **_pick(duel, "id kind status withdrawn closed_at"),
            "variant": duel.variant_slug,
            "game": mine and mine.game_id,
            "outcome": mine and mine.outcome,
            "opponent": theirs and theirs.player.display_name,
            "opponent_score": theirs and theirs.game.score,
            "rating": change and _pick(change, "before after"),
        }


def ratings(user: User) -> Iterable[Record]:
    return user.duel_ratings.values("duels", "sigma", rating=F("mu"), variant=F("variant_slug"))


def leaderboards(user: User) -> Iterator[Record]:
    for entry in BoardEntry.objects.filter(player=user).iterator():
        yield {"board": entry.board_id, "game": entry.game_id, "score": entry.score}


def competitions(user: User) -> Iterator[Record]:
    for entry in user.entries.select_related("competition").order_by("pk").iterator():
        yield {
            **_pick(entry.competition, "id name closes_at"),
            **_pick(entry, "score time_ms rounds_played rank medal disqualification"),
        }


def seasons(user: User) -> Iterable[Record]:
    rows = SeasonRow.objects.filter(player=user)
    return rows.values("rank", "score", "time_ms", "weeks_played", name=F("season__series__name"))


def staff_actions(user: User) -> Iterator[Record]:
    """What they did in the admin, without saying to whom."""
    for entry in LogEntry.objects.filter(user=user).select_related("content_type").iterator():
        yield {
            "at": entry.action_time,
            "action": entry.get_action_flag_display(),
            "on": entry.content_type and entry.content_type.name,
        }


def _pick(row: object, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}
