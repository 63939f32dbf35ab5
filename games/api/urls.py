from django.urls import path
from rest_framework.routers import SimpleRouter

from games.api import games, tokens

router = SimpleRouter()
router.register("games", games.GameViewSet, basename="api-game")

urlpatterns = [
    path("auth/token/", tokens.TokenView.as_view(), name="api-token"),
    *router.urls,
]
