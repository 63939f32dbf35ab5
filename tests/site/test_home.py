import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts.models import User
from games.engine import VARIANTS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_has_a_tile_with_its_picture(client, variant):
    page = client.get("/").text
    assert f'action="{reverse("games:start", args=[variant.slug])}"' in page
    assert f'href="/rules/{variant.slug}/"' in page
    assert f"{variant.clock // 60} min" in page
    assert finders.find(f"site/layouts/{variant.slug}.svg")


def test_a_visit_stores_nothing(client):
    assert "Resume" not in client.get("/").text
    assert not User.objects.exists()


def test_a_guest_can_resume_a_game_and_nobody_else_is_offered_it(client, admin_client):
    game_url = client.post(reverse("games:start", args=["addiction"]), {"introduced": "1"}).url
    page = client.get("/").text
    assert f'href="{game_url}">Resume Addiction' in page
    assert game_url not in admin_client.get("/").text
