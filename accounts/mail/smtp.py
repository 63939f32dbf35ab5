"""Handing one email to the mail server."""

import smtplib
import ssl
from base64 import b64encode
from contextlib import suppress
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

END_OF_MESSAGE = b"\r\n.\r\n"
LOGGED_IN = 235


class UnansweredError(Exception):
    """The server took the whole email and then said nothing, so it may well deliver it."""


class Client(smtplib.SMTP):
    handed_over = False

    def send(self, s: Any) -> None:
        super().send(s)
        self.handed_over = isinstance(s, bytes) and s.endswith(END_OF_MESSAGE)

    def getreply(self) -> tuple[int, bytes]:
        try:
            return super().getreply()
        except OSError as error:
            if self.handed_over:
                raise UnansweredError from error
            raise

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """Python's sends only ASCII, where RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper():
            lines = ["AUTH PLAIN " + _encoded(f"\0{user}\0{password}")]
        else:
            lines = ["AUTH LOGIN", _encoded(user), _encoded(password)]
        for line in lines:
            code, reply = self.docmd(line)
            if code >= 400:
                # Stopping here also keeps the password from being sent as a command.
                break
        if code != LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class SecureClient(Client, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return SecureClient if self.use_ssl else Client

    def open(self) -> bool | None:
        try:
            return super().open()
        except ssl.SSLError as error:
            if not self.use_ssl or error.reason != "WRONG_VERSION_NUMBER":
                raise
            # The server greeted in plain text, so on this port smtps means STARTTLS.
            self.use_ssl, self.use_tls = False, True
            return super().open()

    def close(self) -> None:
        # A bad goodbye does not unsend an email.
        with suppress(OSError, UnansweredError):
            super().close()


def send(message: EmailMessage) -> None:
    backend = Backend()
    try:
        backend.send_messages([message])
    finally:
        backend.close()


def is_refusal(error: Exception) -> bool:
    """A 5xx to the address or the text is for good (RFC 5321). One to the login is ours to mend."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500


def _encoded(text: str) -> str:
    return b64encode(text.encode()).decode()
