"""A real SMTP server, which behaves as a test tells it to."""

import asyncio
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Mailbox:
    """`mood` is accept, defer, refuse, stall (before the text) or dawdle (after taking it)."""

    def __init__(self):
        self.mood, self.asked, self.messages, self.logins = "accept", 0, [], []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked += 1
        while self.mood == "stall":
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return {"defer": "451 Greylisted", "refuse": "550 No such user"}.get(self.mood, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        while self.mood == "dawdle":
            await asyncio.sleep(0.02)
        return "250 OK"

    def authenticate(self, server, session, envelope, mechanism, credentials):
        self.logins.append((credentials.login.decode(), credentials.password.decode()))
        return AuthResult(success=True)


@contextmanager
def mail_server(**options):
    """Gives the mailbox, with its `port`. Options go to aiosmtpd."""
    mailbox = Mailbox()
    with socket.create_server(("127.0.0.1", 0)) as free:
        mailbox.port = free.getsockname()[1]
    controller = Controller(
        mailbox,
        "127.0.0.1",
        mailbox.port,
        authenticator=mailbox.authenticate,
        auth_require_tls=False,
        ready_timeout=30,
        **options,
    )
    controller.start()
    try:
        yield mailbox
    finally:
        mailbox.mood = "accept"
        controller.stop()
