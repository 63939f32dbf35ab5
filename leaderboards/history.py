"""The admin's History, for what staff do outside its forms."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from accounts.models import User


def record(staff: User, subject: Model, message: str, action: int = CHANGE) -> None:
    LogEntry.objects.log_actions(staff.pk, [subject], action, message)
