"""What a visitor does on the account pages."""

import re

from django.contrib.auth import get_user

PASSWORD = "seven red columns"


def sign_up(client, username="Robin", **changes):
    fields = {"email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", {"username": username, **fields, **changes})


def log_in(client, login="Robin", password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def logged_in_as(client):
    """The username, or the empty text for a visitor."""
    return get_user(client).username


def link_in(mail):
    return re.search(r"http://testserver(/\S+)", mail.body)[1]
