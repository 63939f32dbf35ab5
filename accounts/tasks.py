from celery import shared_task

from accounts import inbox


@shared_task
def send_emails() -> None:
    inbox.send_due_emails()
