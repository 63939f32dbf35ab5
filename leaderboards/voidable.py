from django.db import models


class Voidable(models.Model):
    """A duel, a daily deal or a round, which staff can void for everyone in it."""

    voided_at = models.DateTimeField(null=True, blank=True, editable=False)
    void_reason = models.CharField("why void", max_length=300, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_void(self) -> bool:
        return self.voided_at is not None
