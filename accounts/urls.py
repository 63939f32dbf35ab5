from django.urls import include, path

from accounts import views

# No namespace: allauth reverses its routes by their bare names.
urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("inbox/", views.inbox, name="inbox"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
    path("", include("allauth.account.urls")),
]
