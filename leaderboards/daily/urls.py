from django.urls import path

from leaderboards.daily import views

app_name = "daily"

urlpatterns = [
    path("daily/", views.index, name="index"),
    path("daily/<slug:slug>/", views.archive, name="archive"),
    path("daily/<slug:slug>/play/", views.play, name="play"),
    path("daily/<slug:slug>/<slug:day>/", views.one_day, name="day"),
]
