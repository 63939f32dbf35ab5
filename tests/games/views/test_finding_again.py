"""What a page lists can be found again: a seed, a deck with no seed, a submitted replay."""

import re

from django.utils import timezone

from games import engine
from games.models import Deal
from games.services import dealing, submitting, verifying
from tests.support.games import play

KLONDIKE = engine.VARIANTS["klondike"]


def finished(player, deal):
    game = play(dealing.start(player, deal), "draw end")
    verifying.verify(game.pk)
    return game


def test_the_deal_filter_finds_the_seed_that_the_list_shows(player, client):
    game = finished(player, dealing.secret_deal(KLONDIKE))
    shown = re.search(r"<code.*?>(.*?)</code>", client.get("/replays/").text)[1]
    assert shown == game.deal.seed
    assert client.get("/replays/", {"deal": shown}).context["page"].games == [game]


def test_a_deck_with_no_seed_is_shown_with_no_commitment(player, admin_client):
    deck = " ".join(KLONDIKE.shuffle("1"))
    deal = Deal.objects.create(
        variant_slug="klondike", rules=KLONDIKE.rules, deck=deck, revealed_at=timezone.now()
    )
    result = finished(player, deal).get_absolute_url()
    for address in (result, "/replays/", f"/admin/games/deal/{deal.pk}/change/"):
        page = admin_client.get(address).text
        assert "no seed" in page.lower()
        assert engine.commitment("")[:12] not in page
    assert deck in admin_client.get(result).text


def test_submitted_replays_are_listed_for_their_owner_alone(player, player_client, rival):
    good = b'[Variant "klondike"]\n[Seed "1"]\n\nAS-f end'
    sent = [submitting.submit(player, text) for text in (good, b"nonsense")]
    submitting.submit(rival, good)
    for submission in sent:
        submitting.verify(submission.pk)
    page = player_client.get("/submissions/").text
    rows = re.findall(r'href="(/submissions/[^"]+)".*?(Verified|Rejected)', page, re.DOTALL)
    bad_link, good_link = (each.get_absolute_url() for each in reversed(sent))
    assert rows == [(bad_link, "Rejected"), (good_link, "Verified")]
    assert "/submissions/#yours" in player_client.get("/games/").text
