from celery import shared_task
from django.conf import settings
from django.db.models.functions import Now

from config.site import pruning
from config.site.models import Heartbeat
from games.services import jobs


@shared_task
def heartbeat() -> None:
    Heartbeat.objects.update_or_create(
        queue=settings.CELERY_TASK_DEFAULT_QUEUE, defaults={"at": Now()}
    )


@shared_task
def prune() -> None:
    if not pruning.prune():
        # The rest goes to the back of the queue, behind any game that waits to be verified.
        jobs.queue("config.site.tasks.prune")
