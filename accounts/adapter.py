"""Where Evenhand departs from django-allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest

from accounts import invitations
from accounts.models import NAME_TAKEN

logger = logging.getLogger(__name__)

MAIL_FAILED = "We could not send you an email. You can still play; ask for it again in a while."
MAIL_SENT_TEMPLATE = "account/messages/email_confirmation_sent.txt"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {"username_taken": NAME_TAKEN}

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send an email, but let the player carry on if the mail server is down."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:  # Includes every SMTP error.
            logger.exception("Could not send %s", template_prefix)
            # The reset form must answer alike whether or not an address has an account.
            if "password_reset" not in template_prefix:
                self.request.mail_failed = True
                messages.warning(self.request, MAIL_FAILED)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Show allauth's message, unless it claims to have sent an email that failed."""
        if message_template == MAIL_SENT_TEMPLATE and getattr(self.request, "mail_failed", False):
            return
        super().add_message(request, level, message_template, *args, **kwargs)
