from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from games.api import errors, games, tokens

router = SimpleRouter()
router.register("games", games.GameViewSet, basename="api-game")

urlpatterns = [
    path("auth/token/", tokens.TokenView.as_view(), name="api-token"),
    *router.urls,
    # This matches everything, so other apps' routes must be included before these.
    re_path("", errors.no_such_route),
]
