"""Accounts that are already logged in, so that no benchmark waits for a password hash."""

from django.test import Client

from accounts.models import User


def client_of(user: User) -> Client:
    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    client.force_login(user)
    return client


def session_of(user: User) -> str:
    return client_of(user).cookies["sessionid"].value


def log_in(count: int) -> list[str]:
    """Make that many members, and return their session keys."""
    first = User.objects.count()
    return [session_of(User.objects.create_user(f"member{first + n}")) for n in range(count)]
