import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db


def issue(client, *users):
    form = {"action": "issue_reset_link", "_selected_action": [user.pk for user in users]}
    return client.post("/admin/accounts/user/", form, follow=True)


def test_a_superuser_issues_a_link_that_works_once(admin_client, admin_user, player, mailoutbox):
    page = issue(admin_client, player)
    assert "no-store" in page["Cache-Control"]
    link = re.search(r"http://testserver/accounts/password/reset/key/[\w-]+/", page.text)[0]
    logged = LogEntry.objects.values_list("user", "object_id", "change_message").get()
    assert logged == (admin_user.pk, str(player.pk), "Issued a password-reset link.")

    browser = Client()
    browser.post(browser.get(link).url, dict.fromkeys(("password1", "password2"), "a new red king"))
    player.refresh_from_db()
    assert player.check_password("a new red king")
    assert "no longer works" in Client().get(link, follow=True).text
    assert not mailoutbox


def test_other_staff_cannot(player, player_client, admin_user):
    User.objects.filter(pk=player.pk).update(is_staff=True)
    player.user_permissions.set(Permission.objects.all())
    assert "/reset/key/" not in issue(player_client, admin_user).text
    assert not LogEntry.objects.exists()


def test_it_takes_one_account_that_can_log_in(admin_client, player, rival):
    assert "one account at a time" in issue(admin_client, player, rival).text
    User.objects.filter(pk=rival.pk).update(is_active=False)
    for user in (rival, User.objects.create_guest()):
        assert "no password to reset" in issue(admin_client, user).text
    assert not LogEntry.objects.exists()
