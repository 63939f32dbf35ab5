from django.urls import path

from accounts.tokens import views

urlpatterns = [
    path("", views.tokens, name="tokens"),
    path("revoke/", views.revoke_all, name="revoke_tokens"),
    path("<slug:key>/revoke/", views.revoke, name="revoke_token"),
]
