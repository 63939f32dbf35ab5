from typing import Any

from allauth.account.signals import user_signed_up
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import current_player
from accounts.models import User


@receiver(user_signed_up)
def keep_guest_preferences(request: HttpRequest, user: User, **kwargs: Any) -> None:
    # The new member is not logged in yet, so the current player is still the guest.
    if guest := current_player(request):
        user.copy_preferences(guest)
