from celery import shared_task

from accounts import inbox
from accounts.mail import outbox


@shared_task
def send_emails() -> None:
    inbox.send_due_emails()
    outbox.start_sending()
