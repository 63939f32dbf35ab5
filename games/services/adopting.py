from django.db import transaction

from accounts.models import User
from games.models import Game


@transaction.atomic
def adopt(guest: User, *, by: User) -> None:
    """Give a guest's games to the member who has just signed up or logged in."""
    Game.objects.filter(player=guest).update(player=by)
    guest.delete()
