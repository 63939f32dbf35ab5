"""What organisers can do to a competition. Each raises ``ValidationError`` if it is too late."""

from datetime import datetime
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import inbox
from accounts.models import Notice
from games.models import Game
from leaderboards.boards import services as boards
from leaderboards.competitions import selectors
from leaderboards.competitions.models import Club, Competition, Entry, new_token
from leaderboards.competitions.services import closing, scoring, seasons
from leaderboards.competitions.services.locks import lock


@transaction.atomic
def close_early(competition: Competition) -> None:
    competition = lock(competition.pk)
    if competition.status != Competition.Status.OPEN:
        raise ValidationError("Only an open competition can be closed early.")
    competition.closes_at = timezone.now()
    competition.save(update_fields=("closes_at",))


@transaction.atomic
def extend(competition: Competition, closes_at: datetime) -> None:
    competition = lock(competition.pk)
    if competition.is_over:
        raise ValidationError("This competition has ended, so it can no longer be extended.")
    if closes_at <= competition.closes_at:
        raise ValidationError("Choose a time later than the present closing time.")
    competition.closes_at, competition.reminded_at = closes_at, None
    competition.save(update_fields=("closes_at", "reminded_at"))


@transaction.atomic
def cancel(competition: Competition) -> None:
    """Nothing in it counts. Its deals stay secret until the last running game is over."""
    competition = lock(competition.pk)
    if competition.is_cancelled:
        raise ValidationError("This competition is already cancelled.")
    competition.cancelled_at = timezone.now()
    competition.save(update_fields=("cancelled_at",))
    competition.entries.exclude(medal="").update(medal="")
    seasons.rebuild(competition.series_id)
    boards.discount(selectors.games_of(competition).filter(selectors.COUNTS))
    text = f"{competition.name} was cancelled. Its games do not count."
    entries = competition.entries.select_related("player")
    inbox.deliver(_notice(competition, entry, text) for entry in entries)


@transaction.atomic
def disqualify(entry: Entry, reason: str) -> None:
    competition = lock(entry.competition_id)
    entry.refresh_from_db()
    if entry.is_disqualified:
        raise ValidationError("This player is already disqualified.")
    entry.disqualified_at, entry.disqualification = timezone.now(), reason.strip()
    if not entry.disqualification:
        raise ValidationError("Give a reason. The player will read it.")
    entry.clean_fields()
    _apply_ruling(competition, entry)
    boards.discount(Game.objects.filter(selectors.COUNTS, attempt__entry=entry))
    text = f"You were disqualified from {competition.name}. The reason: {entry.disqualification}"
    inbox.deliver([_notice(competition, entry, text)])


@transaction.atomic
def reinstate(entry: Entry) -> None:
    competition = lock(entry.competition_id)
    entry.refresh_from_db()
    if not entry.is_disqualified:
        raise ValidationError("This player is not disqualified.")
    entry.disqualified_at, entry.disqualification = None, ""
    _apply_ruling(competition, entry)
    text = f"You were reinstated in {competition.name}."
    if not competition.is_cancelled:
        boards.count_all(Game.objects.filter(selectors.COUNTS, attempt__entry=entry))
        if competition.closed_at:
            entry.refresh_from_db()
            text += " " + closing.placing(competition, entry)
    inbox.deliver([_notice(competition, entry, text)])


def renew_invitation(club: Club) -> None:
    """The old link stops working. Those who have joined stay."""
    club.invitation_token = new_token()
    club.save(update_fields=("invitation_token",))


def _apply_ruling(competition: Competition, entry: Entry) -> None:
    entry.save(update_fields=("disqualified_at", "disqualification"))
    competition.entrants = selectors.standings(competition).count()
    competition.save(update_fields=("entrants",))
    # Only the close publishes ranks and medals.
    if not competition.closed_at:
        return
    medals = dict(competition.entries.exclude(medal="").values_list("pk", "medal"))
    changed = f"The standings of {competition.name} have changed."
    inbox.deliver(
        _notice(competition, other, f"{changed} {closing.placing(competition, other)}")
        for other in scoring.freeze(competition)
        if other != entry and other.medal != medals.get(other.pk, "")
    )


def _notice(competition: Competition, entry: Entry, text: str) -> Notice:
    # A ruling is never retried, and can be made again later, so each has a key of its own.
    key = f"competition:{competition.pk}:{uuid4().hex}"
    return Notice(user=entry.player, key=key, text=text, path=competition.get_absolute_url())
