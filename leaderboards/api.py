from django.urls import include, path

urlpatterns = [
    path("", include("leaderboards.duels.api")),
    path("", include("leaderboards.boards.api")),
    path("", include("leaderboards.competitions.api")),
    path("", include("leaderboards.judging.api")),
]
