"""Deleting an account. Its row stays, blank, so that other players' results stay whole."""

import re

from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from knox.models import AuthToken

from accounts import usernames
from accounts.models import User
from config.site.personal_data.inventory import HOLDINGS
from games.models import Game
from games.refusal import Refusal
from leaderboards.competitions.models import Entry


def delete_account(user: User) -> None:
    """A ranked game in play is left to its clock, and is then verified and rated as usual."""
    with transaction.atomic():
        _keep_a_superuser(user)
        # A new row with the old id, so that a column added later is blanked too.
        blank = User(pk=user.pk, username=usernames.for_deleted(), is_active=False)
        blank.set_unusable_password()
        blank.save(force_update=True)
        _rename_in_admin_log(user, blank.username)
        _rename_in_disqualifications(user)
        _erase_rows(user)
    # Already useless, and slow to find on a big site, so no lock is held meanwhile.
    _erase_sessions(user)


def _keep_a_superuser(user: User) -> None:
    if not user.is_superuser:
        return
    # Locked, so that the last two cannot both leave at once.
    superusers = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if all(other == user for other in superusers.select_for_update(no_key=True)):
        raise Refusal(
            "last_superuser",
            "You are this site’s only superuser. Make somebody else one in the admin first.",
        )


def _erase_rows(user: User) -> None:
    for relation, holding in HOLDINGS.items():
        if holding.erased:
            model, field = relation.rsplit(".", 1)
            apps.get_model(model).objects.filter(**{field: user}).delete()
    practice = Game.objects.filter(player=user, kind=Game.Kind.PRACTICE)
    # Locked first, so that a move from another tab cannot land between a log and its game.
    list(practice.select_for_update().values_list("pk"))
    practice.only("pk").delete()


def _rename_in_admin_log(user: User, name: str) -> None:
    """The log keeps what each object was called when staff changed it."""
    addresses = list(EmailAddress.objects.filter(user=user))
    about_address = Q(object_id__in=[str(address.pk) for address in addresses]) | Q(
        object_repr__in=[user.email, *(address.email for address in addresses)]
    )
    _log_of(User).filter(object_id=str(user.pk)).update(object_repr=name)
    _log_of(EmailAddress).filter(about_address).update(object_repr=name)
    _log_of(AuthToken).filter(object_repr__endswith=f" {user.username}").update(object_repr=name)


def _rename_in_disqualifications(user: User) -> None:
    """Staff type the reasons, and may have used the player's name."""
    name = re.compile(rf"(?<!\w){re.escape(user.username)}(?!\w)", re.IGNORECASE)
    for entry in user.entries.exclude(disqualification=""):
        entry.disqualification = name.sub("…", entry.disqualification)
        entry.save(update_fields=["disqualification"])
    ids = [str(pk) for pk in user.entries.values_list("pk", flat=True)]
    for logged in _log_of(Entry).filter(object_id__in=ids):
        logged.change_message = name.sub("…", logged.change_message)
        logged.save(update_fields=["change_message"])


def _log_of(model: type[Model]) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))


def _erase_sessions(user: User) -> None:
    keys = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=keys).delete()
