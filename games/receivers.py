from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import release_guest
from accounts.models import User
from games.services import adopting


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := release_guest(request):
        adopting.adopt(guest, by=user)
