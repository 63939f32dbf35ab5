"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms

from accounts import usernames


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = usernames.HELP_TEXT
        self.fields["email"].help_text = "Never shown. It lets you reset a forgotten password."
        self.fields["password1"].help_text = "At least 8 characters, and not easy to guess."


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"
        self.fields["remember"].label = "Keep me logged in"
        self.fields["remember"].initial = True
