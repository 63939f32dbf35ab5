from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms import PreferencesForm
from accounts.guests import current_player, ensure_player


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    """Show and save the player's preferences. A new visitor who saves becomes a guest."""
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure()):
        back = ""
    if request.method != "POST":
        form = PreferencesForm(instance=current_player(request))
    elif (form := PreferencesForm(request.POST)).is_valid():
        ensure_player(request).copy_preferences(form.instance)
        if back:
            return HttpResponseRedirect(back)
        messages.success(request, "Your preferences are saved.")
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form, "back": back})
