import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

logger = logging.getLogger(__name__)


class Unsent(BaseEmailBackend):
    """For a public site with no mail server. It logs the subject, and never the links."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            logger.warning("EMAIL_URL is not set, so this was not sent: %s", message.subject)
        return 0
