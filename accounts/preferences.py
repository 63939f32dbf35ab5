"""How a player likes the table to look and behave."""

from django.db import models


class CardBack(models.TextChoices):
    CLASSIC = "classic"
    WAVES = "waves"
    STARS = "stars"
    TARTAN = "tartan"


class TableColour(models.TextChoices):
    GREEN = "green"
    BLUE = "blue"
    WINE = "wine"
    SLATE = "slate"


class Preferences(models.Model):
    """Columns of the user's own row, so that reading them costs a move no query."""

    card_back = models.CharField(max_length=16, choices=CardBack, default=CardBack.CLASSIC)
    table_colour = models.CharField(max_length=16, choices=TableColour, default=TableColour.GREEN)
    four_colour = models.BooleanField("four-colour deck", default=False)
    left_handed = models.BooleanField("left-handed layout", default=False)
    columns_first = models.BooleanField("taps try columns first", default=False)
    show_seen_stock = models.BooleanField("list the stock cards already seen", default=False)
    calm = models.BooleanField("calm mode", default=False)
    sound = models.BooleanField(default=False)
    letter_keys = models.BooleanField("single-letter shortcuts", default=True)
    private_practice = models.BooleanField("keep my practice games private", default=False)
    email_results = models.BooleanField("email me my results", default=False)

    class Meta:
        abstract = True

    def copy_preferences(self, source: "Preferences") -> None:
        for name in NAMES:
            setattr(self, name, getattr(source, name))
        self.save(update_fields=NAMES)


NAMES = tuple(field.name for field in Preferences._meta.fields)
