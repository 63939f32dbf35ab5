import pytest
from django.test import Client
from django.views.defaults import server_error

from tests.accounts.steps import log_in


def test_an_unknown_address(client):
    response = client.get("/no-such-page/")
    assert response.status_code == 404
    assert "not in the deck" in response.text


def test_an_unknown_host(client):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assert response.status_code == 400
    assert "made no sense" in response.text


@pytest.mark.django_db
def test_a_form_without_its_token():
    response = log_in(Client(enforce_csrf_checks=True))
    assert response.status_code == 403
    assert "That form has expired" in response.text


@pytest.mark.django_db
def test_too_many_requests(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    log_in(client)
    response = log_in(client)
    assert response.status_code == 429
    assert "Wait a minute" in response.text


def test_the_server_error_page_needs_no_session_or_database(rf):
    assert "We dropped the cards" in server_error(rf.get("/")).text
