from django.urls import path

from leaderboards.boards import views

app_name = "boards"

urlpatterns = [
    path("leaderboards/", views.board, name="index"),
    path("leaderboards/<slug:slug>/<slug:name>/", views.board, name="board"),
]
