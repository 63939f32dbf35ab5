import pytest
from django.test import Client

from accounts.models import Invitation, User
from tests.accounts.steps import logged_in_as, sign_up

pytestmark = pytest.mark.django_db

ADMIN = "/admin/accounts/invitation/"


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.OPEN_SIGNUP = False


def test_the_uninvited_are_told_how_to_get_in(client):
    assert "need an invitation link" in client.get("/accounts/signup/").text
    assert "need an invitation link" in sign_up(client).text
    assert not User.objects.exists()


def test_one_link_lets_several_people_sign_up():
    link = Invitation.objects.create(note="Class 4").get_absolute_url()
    for name in ("Robin", "Wren"):
        client = Client()
        assert client.get(link).url == "/accounts/signup/"
        sign_up(client, name, email=f"{name}@example.org")
        assert logged_in_as(client) == name


def test_a_wrong_link_opens_nothing(client):
    Invitation.objects.create(note="Class 4")
    assert client.get("/accounts/invitation/guess/").status_code == 404
    sign_up(client)
    assert logged_in_as(client) == ""


def test_revoking_stops_even_those_who_have_opened_the_link(client, admin_client):
    admin_client.post(f"{ADMIN}add/", {"note": "Class 4"})
    invitation = Invitation.objects.get()
    link = invitation.get_absolute_url()
    assert link in admin_client.get(ADMIN).text
    client.get(link)

    admin_client.post(ADMIN, {"action": "revoke", "_selected_action": invitation.pk})

    sign_up(client)
    assert logged_in_as(client) == ""
    assert client.get(link).status_code == 404
