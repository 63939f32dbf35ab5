from accounts.models import User


def test_staff_can_find_and_deactivate_a_guest(admin_client):
    guest = User.objects.create_guest()
    assert guest.username in admin_client.get("/admin/accounts/user/?is_guest__exact=1").text
    joined = {"date_joined_0": "2025-01-01", "date_joined_1": "12:00"}
    admin_client.post(f"/admin/accounts/user/{guest.pk}/change/", joined)
    guest.refresh_from_db()
    assert (guest.is_active, guest.is_guest) == (False, True)
