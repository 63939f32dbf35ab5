from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import release_guest
from accounts.models import User
from games.services import adopting


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if (guest := release_guest(request)) and adopting.adopt(guest, by=user):
        messages.info(
            request,
            "Your games as a guest were private, so your account’s practice games now are too. "
            "You can change that in Preferences.",
        )
