from django.db import models


class Heartbeat(models.Model):
    """When a job last got from beat, through the broker, to a worker."""

    queue = models.CharField(max_length=200, primary_key=True)
    at = models.DateTimeField(help_text="By the database's clock, which every machine shares.")

    def __str__(self) -> str:
        return f"Heartbeat of {self.queue}"
