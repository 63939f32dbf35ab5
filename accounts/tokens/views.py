from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.tokens import selectors, services
from accounts.tokens.models import NamedToken


class TokenForm(forms.ModelForm[NamedToken]):
    class Meta:
        model = NamedToken
        fields = ("name",)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    player = cast("User", request.user)
    form = TokenForm(request.POST if request.method == "POST" else None)
    # Shown in this answer, since a redirect would have to store the token somewhere.
    new_token = None
    if form.is_valid():
        try:
            new_token = services.create(player, form.cleaned_data["name"])
            form = TokenForm()
        except services.TooManyTokens as error:
            form.add_error(None, str(error))
    context = {"form": form, "new_token": new_token, "tokens": selectors.tokens_of(player)}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required(redirect_field_name=None)
def revoke(request: HttpRequest, key: str) -> HttpResponse:
    if services.revoke(cast("User", request.user), key):
        messages.success(request, "The token is revoked.")
    else:
        messages.info(request, "You no longer have that token.")
    return redirect("tokens")


@require_POST
@login_required(redirect_field_name=None)
def revoke_all(request: HttpRequest) -> HttpResponse:
    services.revoke_all(cast("User", request.user))
    messages.success(request, "All your tokens are revoked.")
    return redirect("tokens")
