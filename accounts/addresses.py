"""Whose an email address is.

A member's address is `User.email`: the one that they signed up with, or last confirmed. An address
that they are changing to is only *pending*. It claims nothing and resets nothing until confirmed.
"""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User


def owners(email: str) -> QuerySet[User]:
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True).values("user")
    return User.objects.filter(Q(email__iexact=email) | Q(pk__in=confirmed))


def may_reset(user: User, email: str) -> bool:
    """Only a confirmed address may reset an account that has one."""
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    allowed = list(confirmed.values_list("email", flat=True)) or [user.email.lower()]
    return email.lower() in allowed


def own(user: User) -> EmailAddress | None:
    rows = EmailAddress.objects.filter(Q(verified=True) | Q(email__iexact=user.email), user=user)
    return rows.order_by("-verified").first()


def pending(user: User) -> QuerySet[EmailAddress]:
    others = EmailAddress.objects.filter(user=user, verified=False)
    return others.exclude(email__iexact=user.email)  # type: ignore[no-any-return]


@transaction.atomic
def propose(user: User, email: str) -> EmailAddress:
    """Make an address the pending one. The member's own stays until this is confirmed."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    pending(user).delete()
    address, _ = EmailAddress.objects.get_or_create(user=user, email=email.lower())
    if not settings.SENDS_MAIL:
        # No link can come, so there is nothing to wait for.
        EmailAddress.objects.filter(user=user).exclude(pk=address.pk).delete()
        address.set_as_primary()
    return address


def tell_of_change(user: User, old: str, *, done: bool) -> None:
    """It never names the new address, since the old one may have been a stranger's by mistake."""
    get_adapter().send_mail("account/email/address_change", old, {"user": user, "done": done})
