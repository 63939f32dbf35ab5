from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("config.site.urls")),
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
]
