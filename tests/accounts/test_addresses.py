"""Whose an address is, and who may get in by it."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.accounts.steps import link_in, log_in, logged_in_as, sign_up
from tests.support.games import Api
from tests.support.races import together

pytestmark = pytest.mark.django_db

PAGE = "/accounts/email/"
NEW_PASSWORD = dict.fromkeys(("password1", "password2"), "four tidy foundations")


def change(client, email):
    return client.post(PAGE, {"email": email, "action_add": ""}, follow=True).text


def reset_goes_to(mailoutbox, email):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return [message.to[0] for message in mailoutbox]


def addresses(username="Robin"):
    return dict(
        EmailAddress.objects.filter(user__username=username).values_list("email", "verified")
    )


def test_a_typo_resets_nothing_and_the_old_address_hears_of_each_step(client, member, mailoutbox):
    log_in(client)
    assert "sent to typo@example.com" in change(client, "typo@example.com")
    confirmation, warning = mailoutbox
    assert (confirmation.to, warning.to) == (["typo@example.com"], ["robin@example.com"])
    assert "stays in use" in warning.body
    assert reset_goes_to(mailoutbox, "typo@example.com") == []
    assert reset_goes_to(mailoutbox, "robin@example.com") == ["robin@example.com"]

    client.post(link_in(confirmation))
    assert mailoutbox[-1].to == ["robin@example.com"]
    assert "has changed" in mailoutbox[-1].subject
    assert reset_goes_to(mailoutbox, "robin@example.com") == []
    assert reset_goes_to(mailoutbox, "typo@example.com") == ["typo@example.com"]


def test_an_unconfirmed_address_stays_until_another_is_confirmed(client, mailoutbox):
    sign_up(client)
    change(client, "first@example.com")
    assert "new@example.com stays in use" in change(client, "second@example.com")
    link = link_in(mailoutbox[-1])
    assert addresses() == {"new@example.com": False, "second@example.com": False}
    assert reset_goes_to(mailoutbox, "second@example.com") == []
    assert reset_goes_to(mailoutbox, "new@example.com") == ["new@example.com"]
    client.post(link)
    assert (addresses(), User.objects.get().email) == (
        {"second@example.com": True},
        "second@example.com",
    )


@pytest.mark.parametrize("confirmed", [True, False])
def test_another_members_address_is_refused_and_nothing_is_lost(client, member, confirmed):
    EmailAddress.objects.update(verified=confirmed)
    sign_up(client, "Wren")
    assert "Another account has this address" in change(client, "ROBIN@example.com")
    assert addresses("Wren") == {"new@example.com": False}


def test_a_pending_address_does_not_keep_its_owner_out(client, member, mailoutbox):
    log_in(client)
    change(client, "new@example.com")
    owner = Client()
    sign_up(owner, "Wren")
    owner.post(link_in(mailoutbox[0]))
    owner.post(link_in(mailoutbox[-1]))
    assert (logged_in_as(owner), addresses("Wren")) == ("Wren", {"new@example.com": True})
    assert User.objects.get(username="Robin").email == "robin@example.com"


def test_a_reset_cancels_a_change_of_address(client, member, mailoutbox):
    log_in(client)
    change(client, "thief@example.com")
    thiefs_link, owner = link_in(mailoutbox[0]), Client()
    reset_goes_to(mailoutbox, member.email)
    owner.post(owner.get(link_in(mailoutbox[0])).url, NEW_PASSWORD)
    Client().post(thiefs_link)
    assert addresses() == {"robin@example.com": True}


def test_a_cancelled_change_can_be_asked_for_again(client, member, mailoutbox):
    log_in(client)
    change(client, "moved@example.com")
    client.post(PAGE, {"email": "moved@example.com", "action_remove": ""})
    change(client, "moved@example.com")
    client.post(link_in(mailoutbox[-2]))
    assert addresses() == {"moved@example.com": True}


def test_the_upgrade_gives_back_an_address_that_an_unconfirmed_change_erased(member, mailoutbox):
    for name, email in (("Wren", "wren@example.com"), ("Kit", member.email)):
        EmailAddress.objects.create(user=User.objects.create_user(name, "", "x"), email=email)
    import_module("accounts.migrations.0003_adopt_sole_addresses").adopt(apps, None)
    assert reset_goes_to(mailoutbox, "wren@example.com") == ["wren@example.com"]
    assert User.objects.get(username="Kit").email == ""


def test_of_two_sign_ups_that_both_found_an_address_free_the_first_keeps_it(client, monkeypatch):
    save = AccountAdapter.save_user

    def overtaken(*arguments):
        User.objects.create_user("Wren", "new@example.com")
        return save(*arguments)

    monkeypatch.setattr(AccountAdapter, "save_user", overtaken)
    assert "Another account has this address" in sign_up(client).text
    assert User.objects.get().username == "Wren"


def test_asking_again_too_soon_says_so(client, mailoutbox):
    sign_up(client)
    again = {"email": "new@example.com", "action_send": ""}
    assert "last three minutes" in client.post(PAGE, again, follow=True).text
    assert len(mailoutbox) == 1


def test_a_site_with_no_mail_promises_none(client, member, settings):
    settings.SENDS_MAIL = False
    for page in ("reset/", "reset/done/"):
        text = client.get(f"/accounts/password/{page}").text
        assert "sends no email" in text
        assert "on its way" not in text
    log_in(client)
    page = change(client, "moved@example.com")
    assert "Your address is now moved@example.com" in page
    assert "Send the link" not in page
    assert addresses() == {"moved@example.com": False}


def test_a_reset_revokes_api_tokens_and_says_so(client, member, mailoutbox):
    api = Api(member)
    assert api.get("games/").status_code == 200
    reset_goes_to(mailoutbox, member.email)
    form = client.get(link_in(mailoutbox[0])).url
    assert "revokes your API tokens" in client.get(form).text
    assert "tokens are revoked" in client.post(form, NEW_PASSWORD, follow=True).text
    assert api.get("games/").status_code == 401


@pytest.mark.django_db(transaction=True)
def test_two_people_who_race_for_a_name_get_an_account_and_a_reason():
    responses = together(
        [lambda n=n: sign_up(Client(), email=f"{n}@example.com") for n in range(4)]
    )
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 302]
    assert sum("is taken" in response.text for response in responses) == 3
    assert EmailAddress.objects.get().user == User.objects.get()
