"""Deleting an account. Its row stays, blank, so that other players' results stay whole."""

import re
from typing import Any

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
from games import kinds
from games.refusal import Refusal
from leaderboards.competitions.models import Entry
from leaderboards.judging.models import Case


def delete_account(user: User) -> None:
    """A ranked game in play is left to its clock, and is then verified and rated as usual."""
    with transaction.atomic():
        _keep_a_superuser(user)
        name = usernames.for_deleted()
        _rename_in_admin_log(user, name)
        _rename_in_reasons(user)
        _erase_rows(user)
        # Leaving the leaderboards locks them: as everywhere, after games, and before the name.
        user.is_active = False
        user.save(update_fields=["is_active"])
        # A new row with the old id, so that a column added later is blanked too.
        blank = User(pk=user.pk, username=name, is_active=False)
        blank.set_unusable_password()
        blank.save(force_update=True)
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
    games = user.games.filter(kind__in=kinds.that(lambda policy: policy.disposable))
    # Locked first, so that a move from another tab cannot land between a log and its game.
    list(games.select_for_update().values_list("pk"))
    games.only("pk").delete()


def _rename_in_admin_log(user: User, name: str) -> None:
    """The log keeps what each object was called when staff changed it."""
    addresses = list(EmailAddress.objects.filter(user=user))
    about_address = Q(object_id__in=[str(address.pk) for address in addresses]) | Q(
        object_repr__in=[user.email, *(address.email for address in addresses)]
    )
    _log_of(User).filter(object_id=str(user.pk)).update(object_repr=name)
    _log_of(EmailAddress).filter(about_address).update(object_repr=name)
    _log_of(AuthToken).filter(object_repr__endswith=f" {user.username}").update(object_repr=name)


def _rename_in_reasons(user: User) -> None:
    """Staff type the reasons, and may have used the player's name."""
    name = re.compile(rf"(?<!\w){re.escape(user.username)}(?!\w)", re.IGNORECASE)
    entry_ids = [str(pk) for pk in user.entries.values_list("pk", flat=True)]
    texts: list[tuple[QuerySet[Any], str]] = [
        (user.games.all(), "strike_reason"),
        (user.entries.all(), "disqualification"),
        (_log_of(Entry).filter(object_id__in=entry_ids), "change_message"),
        (_log_of(Case).filter(change_message__icontains=user.username), "change_message"),
    ]
    for rows, field in texts:
        for text in set(rows.exclude(**{field: ""}).values_list(field, flat=True)):
            rows.filter(**{field: text}).update(**{field: name.sub("…", text)})


def _log_of(model: type[Model]) -> QuerySet[LogEntry]:
    content_type = ContentType.objects.get_for_model(model, for_concrete_model=False)
    return LogEntry.objects.filter(content_type=content_type)


def _erase_sessions(user: User) -> None:
    keys = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=keys).delete()
