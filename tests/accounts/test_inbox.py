import pytest
from allauth.account.models import EmailAddress

from accounts import inbox
from accounts.models import Notice
from tests.support.games import make_player


def tell(user, text="You beat {player}.", about=None):
    inbox.deliver([Notice(user=user, key="duel:1", text=text, about=about, path="/duels/1/")])


def reader(name, *, confirmed=True, asks=True):
    user = make_player(name, email_results=asks)
    EmailAddress.objects.create(user=user, email=user.email, verified=confirmed, primary=True)
    return user


def test_a_notice_is_told_once_and_is_new_until_seen(player, rival, player_client):
    tell(player, about=rival)
    tell(player, about=rival)
    assert "Inbox, 1 unread" in player_client.get("/").text
    page = player_client.get("/accounts/inbox/").text
    assert page.count("You beat rival.") == 1
    assert ">New<" in page
    assert "unread" not in player_client.get("/").text


@pytest.mark.django_db
def test_email_goes_once_and_only_to_confirmed_addresses_that_asked(mailoutbox):
    for user in (reader("ann"), reader("bob", confirmed=False), reader("cy", asks=False)):
        tell(user, "<b>Cup</b>\nBcc: x@example.org")
    inbox.send_due_emails()
    inbox.send_due_emails()
    [mail] = mailoutbox
    assert mail.recipients() == ["ann@example.org"]
    assert mail.subject == "[Evenhand] <b>Cup</b> Bcc: x@example.org"
