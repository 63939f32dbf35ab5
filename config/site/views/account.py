"""A member's own account: where its settings are, a copy of its data, and deleting it."""

import tempfile
from typing import cast

from allauth.account.forms import ReauthenticateForm
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import addresses
from accounts.models import User
from config.site.personal_data import deleting, exporting
from games.refusal import Refusal


@require_safe
@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    pending = addresses.pending(cast(User, request.user)).first()
    return render(request, "site/account.html", {"pending": pending})


@require_POST
@login_required(redirect_field_name=None)
@never_cache
@rate_limit(action="export_data")  # type: ignore[untyped-decorator]
def export(request: HttpRequest) -> FileResponse:
    user = cast(User, request.user)
    # On disk first, so that a failure is an error page and never half a zip.
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.write_zip(user, file)
    file.seek(0)
    name = f"evenhand-{user.username}-{timezone.localdate()}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
@login_required
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    # allauth's form, so that wrong guesses count towards the login page's limit.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        try:
            deleting.delete_account(user)
        except Refusal as error:
            form.add_error(None, str(error))
        else:
            auth.logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    return render(request, "site/delete_account.html", {"form": form})
