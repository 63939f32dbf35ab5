"""A player who reaches a running site over HTTP, as any program would."""

import requests

from tests.support.site import wait_for

PASSWORD = "seven-red-queens"


class Player:
    def __init__(self, site, username="player"):
        self.site = site
        with requests.Session() as browser:
            url = f"{site.url}/accounts/signup/"
            browser.get(url, timeout=30).raise_for_status()
            form = {
                "csrfmiddlewaretoken": browser.cookies["csrftoken"],
                "username": username,
                "email": f"{username}@example.org",
                "password1": PASSWORD,
                "password2": PASSWORD,
            }
            response = browser.post(url, form, allow_redirects=False, timeout=30)
            assert response.status_code == 302, response.text
            self.cookie = f"sessionid={browser.cookies['sessionid']}"
        self._headers = {}
        self.token = self.api("auth/token/", username=username, password=PASSWORD)["token"]
        self._headers = {"Authorization": f"Token {self.token}"}

    def api(self, route, **body):
        """POST the body if there is one, or else GET."""
        response = requests.request(
            "POST" if body else "GET",
            f"{self.site.url}/api/v1/{route}",
            json=body or None,
            headers=self._headers,
            timeout=30,
        )
        assert response.ok, f"{response.status_code}: {response.text}\n{self.site.log}"
        return response.json()

    def finish_a_game(self):
        """Play Klondike's deal 1 for 20 points."""
        game = self.api("games/", variant="klondike", seed="1")
        game = self.api(f"games/{game['id']}/actions/", seq=0, actions=["AS-f"])
        return self.api(f"games/{game['id']}/actions/", seq=1, actions=["end"])

    def verdict(self, game):
        """Wait for a worker to judge the game, and return its verification and score."""

        def judged():
            latest = self.api(f"games/{game['id']}/")
            return latest["verification"] in {"verified", "rejected"} and latest

        latest = wait_for(judged, "a verification")
        return latest["verification"], latest["score"]
