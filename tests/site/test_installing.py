import struct


def test_the_manifests_icons_are_served_at_their_stated_sizes(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        width, height = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_favicon_ico_is_answered(client):
    assert client.get("/favicon.ico", follow=True).getvalue().startswith(b"\0\0\1\0")
