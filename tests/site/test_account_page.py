import pytest
from django.urls import reverse

from accounts import addresses
from tests.support.games import make_player


@pytest.mark.parametrize(
    ("own", "proposed", "shown"),
    [
        ("", "", "No address yet"),
        ("", "new@example.com", "new@example.com, waiting for you to confirm it"),
        ("me@example.com", "", "me@example.com"),
        (
            "me@example.com",
            "new@example.com",
            "me@example.com, until you confirm new@example.com",
        ),
    ],
)
def test_the_page_names_an_address_that_awaits_confirmation(
    client, db, settings, own, proposed, shown
):
    settings.SENDS_MAIL = True
    member = make_player()
    member.email = own
    member.save()
    if proposed:
        addresses.propose(member, proposed)
    client.force_login(member)
    assert f"<span>{shown}</span>" in client.get(reverse("account_data")).text
