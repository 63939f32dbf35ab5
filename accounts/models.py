from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Upper

from accounts import usernames
from accounts.preferences import Preferences

NAME_TAKEN = "That username is taken. Choose another."


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_guest(self) -> "User":
        """A player with no usable password, whom only a session can reach."""
        return self.create_user(usernames.for_guest(), is_guest=True)


class User(AbstractUser, Preferences):
    """A player: either a member who has signed up, or a guest held in a session."""

    username = models.CharField(
        max_length=usernames.MAX_LENGTH,
        unique=True,
        help_text=usernames.HELP_TEXT,
        validators=[usernames.validate_characters, usernames.validate_not_reserved],
        error_messages={"unique": NAME_TAKEN},
    )
    is_guest = models.BooleanField(
        "guest", default=False, editable=False, help_text="Plays without having signed up."
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = (
            # Upper, not Lower: PostgreSQL can then answer `iexact` from this index.
            models.UniqueConstraint(
                Upper("username"),
                name="username_unique_in_any_case",
                violation_error_message=NAME_TAKEN,
            ),
        )

    @property
    def display_name(self) -> str:
        """What pages call this player."""
        return "Guest" if self.is_guest else self.username
