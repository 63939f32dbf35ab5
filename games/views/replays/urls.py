from django.urls import path

from games.views.replays import browsing, comparing, watching

urlpatterns = [
    path("replays/", browsing.replays, name="replays"),
    path("replays/<uuid:game_id>/", watching.replay, name="replay"),
    path("replays/<uuid:game_id>/compare/<uuid:other_id>/", comparing.compare, name="compare"),
    path("deals/<slug:slug>/<str:seed>/", browsing.deal, name="deal"),
    path("deals/<slug:slug>/<str:seed>/par/", browsing.par, name="par"),
]
