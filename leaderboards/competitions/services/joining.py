"""What players choose for themselves: their clubs and their reminders."""

from accounts.models import User
from leaderboards.competitions.models import Club, Competition, Series


def join(player: User, club: Club) -> None:
    club.members.add(player)


def set_reminder(player: User, subject: Competition | Series, *, wanted: bool) -> None:
    if wanted:
        subject.reminders.get_or_create(player=player)
    else:
        subject.reminders.filter(player=player).delete()
