from django.urls import include, path

# No namespace: allauth reverses its routes by their bare names.
urlpatterns = [path("", include("allauth.account.urls"))]
