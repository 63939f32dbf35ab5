from django.urls import path

from leaderboards.duels import views

app_name = "duels"

urlpatterns = [
    path("duels/", views.index, name="index"),
    path("duels/find/<slug:slug>/", views.find, name="find"),
    path("duels/challenge/<slug:slug>/", views.challenge, name="challenge"),
    path("duels/join/<slug:secret>/", views.join, name="join"),
    path("duels/<uuid:duel_id>/", views.detail, name="duel"),
    path("duels/<uuid:duel_id>/news/", views.news, name="news"),
    path("duels/<uuid:duel_id>/rematch/", views.rematch, name="rematch"),
    path("duels/<uuid:duel_id>/withdraw/", views.withdraw, name="withdraw"),
]
