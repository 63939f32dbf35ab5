from django.urls import include, path

from leaderboards import views

urlpatterns = [
    path("fairness/", views.fairness, name="fairness"),
    path("games/<uuid:game_id>/contest/", views.contest, name="contest"),
    path("", include("leaderboards.duels.urls")),
    path("", include("leaderboards.daily.urls")),
    path("", include("leaderboards.boards.urls")),
    path("", include("leaderboards.competitions.urls")),
]
