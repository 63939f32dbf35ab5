"""What several of these pages need to find."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse

from leaderboards.competitions.models import Competition, Series


def hidden(request: HttpRequest) -> HttpResponse:
    """The answer for a page that is a club's or is not there, which look alike."""
    if request.user.is_authenticated:
        raise Http404
    # A member may have followed a link from an email or a calendar.
    return redirect_to_login(request.get_full_path())


def wants_reminder(request: HttpRequest, subject: Competition | Series) -> bool:
    return request.user.is_authenticated and subject.reminders.filter(player=request.user).exists()
