"""Who may sign up when the site is by invitation only."""

from django.apps import apps
from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest

SESSION_KEY = "invitation"


def remember(request: HttpRequest, model: type[Model], **lookup: str | bool) -> None:
    """Let this visitor sign up for as long as a row of `model` matches `lookup`.

    Any app can invite in this way, and revoking a link also stops those who have already opened it.
    """
    request.session[SESSION_KEY] = [model._meta.label, lookup]


def may_sign_up(request: HttpRequest) -> bool:
    if settings.OPEN_SIGNUP:
        return True
    if SESSION_KEY not in request.session:
        return False
    label, lookup = request.session[SESSION_KEY]
    return bool(apps.get_model(label).objects.filter(**lookup).exists())
