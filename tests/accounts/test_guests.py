import pytest
from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.test import RequestFactory

from accounts.guests import current_player, ensure_player, release_guest
from accounts.models import User

pytestmark = pytest.mark.django_db


def visit(user=None):
    request = RequestFactory().get("/")
    request.user = user or AnonymousUser()
    request.session = SessionStore()
    return request


def test_looking_around_makes_no_guest(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert current_player(visit()) is None


def test_a_visitor_stays_one_guest_and_is_not_logged_in(django_assert_num_queries):
    request = visit()
    guest = ensure_player(request)
    assert (guest.is_guest, guest.display_name) == (True, "Guest")
    assert not guest.has_usable_password()
    assert not request.user.is_authenticated
    assert ensure_player(request) == guest
    with django_assert_num_queries(0):
        assert current_player(request) == guest


def test_each_visitor_is_a_different_guest():
    assert ensure_player(visit()) != ensure_player(visit())


def test_a_member_plays_as_themselves(member):
    assert ensure_player(visit(member)) == member
    assert member.display_name == "Robin"
    assert User.objects.count() == 1


def test_a_guest_is_released_once():
    request = visit()
    guest = ensure_player(request)
    assert release_guest(request) == guest
    assert release_guest(request) is None
    assert current_player(request) is None


def test_logging_in_leaves_no_guest_to_play_as(member):
    request = visit()
    ensure_player(request)
    login(request, member)
    assert current_player(request) == member


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_guest": False}])
def test_a_session_reaches_only_an_active_guest(change):
    request = visit()
    ensure_player(request)
    User.objects.update(**change)
    assert current_player(request) is None


def test_a_deleted_guest_is_replaced():
    request = visit()
    ensure_player(request).delete()
    assert ensure_player(request) == User.objects.get()
