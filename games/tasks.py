from uuid import UUID

from celery import shared_task

from games.services import finishing, verifying


@shared_task
def verify(game_id: str) -> None:
    verifying.verify(UUID(game_id))


@shared_task
def sweep() -> None:
    finishing.finish_overdue()
    verifying.verify_missed()
