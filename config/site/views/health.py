import logging
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.db.models.functions import Now
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.site.models import Heartbeat

logger = logging.getLogger(__name__)

LATE_AFTER = timedelta(minutes=1)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Play goes on without a worker, so a late one must not make a balancer drop this server."""
    beats = Heartbeat.objects.filter(queue=settings.CELERY_TASK_DEFAULT_QUEUE)
    try:
        last = beats.values_list("at", Now()).first()
    except Error:
        logger.exception("The database did not answer.")
        return JsonResponse(
            {"database": "down", "worker": "unknown", "heartbeat": None}, status=503
        )
    if last is None:
        return JsonResponse({"database": "ok", "worker": "unknown", "heartbeat": None})
    at, now = last
    worker = "late" if now - at > LATE_AFTER else "ok"
    return JsonResponse({"database": "ok", "worker": worker, "heartbeat": at})
