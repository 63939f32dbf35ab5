from django.db import models
from knox.models import AuthToken


class NamedToken(AuthToken):  # type: ignore[misc]
    """A token that a player made in their settings. Knox's row holds its hash, and never itself."""

    name = models.CharField(max_length=40, help_text="What it is for, such as “Laptop script”.")

    def __str__(self) -> str:
        return str(self.name)
