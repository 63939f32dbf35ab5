from django.contrib import admin
from django.urls import include, path, re_path

from games.api.errors import no_such_route

admin.site.site_header = admin.site.site_title = "Evenhand admin"

urlpatterns = [
    path("", include("config.site.urls")),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("leaderboards.api")),
    re_path("^api/v1/", no_such_route),
]
