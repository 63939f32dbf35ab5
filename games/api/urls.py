from django.urls import path
from rest_framework.routers import SimpleRouter

from games.api import games, replays, submissions, tokens

router = SimpleRouter()
router.register("games", games.GameViewSet, basename="api-game")
router.register("replays", replays.ReplayViewSet, basename="api-replay")
router.register("submissions", submissions.SubmissionViewSet, basename="api-submission")

urlpatterns = [
    path("auth/token/", tokens.TokenView.as_view(), name="api-token"),
    *router.urls,
]
