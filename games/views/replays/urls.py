from django.urls import path

from games.views.replays import browsing

urlpatterns = [
    path("replays/", browsing.replays, name="replays"),
    path("replays/<uuid:game_id>/", browsing.replays, name="replay"),
    path("replays/<uuid:game_id>/compare/<uuid:other_id>/", browsing.replays, name="compare"),
    path("deals/<slug:slug>/<str:seed>/", browsing.deal, name="deal"),
    path("deals/<slug:slug>/<str:seed>/par/", browsing.par, name="par"),
]
