"""allauth's forms in the site's words, and the preferences."""

from typing import Any, ClassVar

from allauth.account import forms
from allauth.account.adapter import get_adapter
from django.contrib.admin.forms import AdminAuthenticationForm
from django.forms import ModelForm, RadioSelect

from accounts import preferences, usernames
from accounts.models import User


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


class AdminLoginForm(AdminAuthenticationForm):
    """Asks allauth, so that wrong passwords here count towards the login page's lockout."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class PreferencesForm(ModelForm[User]):
    class Meta:
        model = User
        fields = preferences.NAMES
        widgets = dict.fromkeys(("card_back", "table_colour"), RadioSelect)
        help_texts: ClassVar = {
            "four_colour": "Blue diamonds and green clubs, so that no two suits look alike.",
            "left_handed": "Puts the stock and the tools under your left thumb.",
            "columns_first": "For holding cards back, in Klondike and FreeCell.",
            "show_seen_stock": "In Klondike, so that you need no pen and paper.",
            "calm": "Hides the score and the clock in practice games.",
            "sound": "Quiet sounds for moves, points and wins.",
            "letter_keys": "Turn these off if they clash with speech input or a screen reader.",
            "private_practice": "Nobody else sees them, in lists, on your profile or by link.",
            "email_results": "Whatever reaches your inbox, once you have confirmed your address.",
        }
