"""A closing night: a crowd at practice, and a competition and a rated duel about to close."""

from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta

from tests.faults.cluster import paused
from tests.faults.crowd import Crowd
from tests.support.site import wait_for

SWEEP_COMPETITIONS = "leaderboards.tasks.sweep_competitions"
SWEEP_DUELS = "leaderboards.tasks.sweep_duels"


class Evening:
    def __init__(self, cluster):
        self.cluster = cluster
        self.crowd = Crowd(cluster.machines, cluster.players)
        self._rows = cluster.database.rows
        self._clients = self.crowd.clients()

    def play_the_contests(self):
        """Leave the competition still open, and the duel's loser with only End to press."""
        now = datetime.now(UTC)
        self.competition = self._clients[0].post(
            "competitions/",
            name="Closing night",
            variant="klondike",
            rounds=1,
            opens_at=(now - timedelta(hours=1)).isoformat(),
            closes_at=(now + timedelta(hours=1)).isoformat(),
        )["id"]
        enter = f"competitions/{self.competition}/rounds/1/enter/"
        games = [client.post(enter) for client in reversed(self._clients)]
        # All score the same, so the last to start and first to move wins on time.
        for client, game in zip(self._clients, reversed(games), strict=True):
            client.act(client.act(game, "draw"), "end")

        winner, loser = self._clients[:2]
        hosted, joined = (client.post("duels/", variant="klondike") for client in (loser, winner))
        assert hosted["id"] == joined["id"]
        self.duel = hosted["id"]
        winner.act(winner.act(joined["game"], "draw"), "end")
        self.last_game = loser.act(hosted["game"], "draw")
        self.cluster.queue_until(self._only_the_last_game_is_left, "games.tasks.sweep")

    def end_the_duel(self):
        self._clients[1].act(self.last_game, "end")

    def end_the_competition(self):
        closing = "UPDATE leaderboards_competition SET closes_at = now() WHERE id = %s"
        self._rows(closing, self.competition)

    def holding_the_duel(self):
        """Stops its close after the notices and the ratings, and before their history."""
        return self.cluster.holding("LOCK leaderboards_ratingchange IN SHARE MODE")

    def holding_the_competition(self):
        """Stops its close after the medals, and before the notices."""
        return self.cluster.holding(
            "SELECT FROM games_deal WHERE id IN "
            "(SELECT deal_id FROM leaderboards_round WHERE competition_id = %s) FOR UPDATE",
            self.competition,
        )

    @contextmanager
    def holding_the_verdict(self):
        """Ends the duel, and stops its last verification after the replay and before the write."""
        with ExitStack() as lock:
            with paused(self.cluster.pids("worker")):
                self.end_the_duel()
                row = "SELECT FROM games_game WHERE id = %s FOR UPDATE"
                waiting = lock.enter_context(self.cluster.holding(row, self.last_game["id"]))
            yield waiting

    @contextmanager
    def moves_half_saved(self):
        """Every player's request has inserted its move, and has not yet updated its game."""
        with self.cluster.holding("LOCK games_frame IN SHARE MODE") as waiting:
            wait_for(lambda: waiting() >= len(self._clients), "moves to be under way")
            yield

    @contextmanager
    def closes_half_done(self):
        """One worker is half way through the duel's close, and the other the competition's."""
        with ExitStack() as locks:
            # A sweep of beat's could send both workers to the same close.
            with paused(self.cluster.pids("beat")):
                self.play_the_contests()
                at_duel = locks.enter_context(self.holding_the_duel())
                at_competition = locks.enter_context(self.holding_the_competition())
                self.end_the_duel()
                self.cluster.queue_until(at_duel, "games.tasks.verify", self.last_game["id"])
                self.end_the_competition()
                self.cluster.queue_until(at_competition, SWEEP_COMPETITIONS)
            yield

    def check(self):
        """Wait for the site to catch up by itself, and check that it did everything once."""
        self.crowd.check(self._rows)
        wait_for(self._all_is_closed, "both closes", timeout=120)
        self._check_medals()
        self._check_ratings()
        self._check_notices()

    def _only_the_last_game_is_left(self):
        return not self._rows(
            "SELECT FROM games_game WHERE verification = 'pending' AND kind = 'duel' "
            "UNION ALL SELECT FROM leaderboards_attempt WHERE NOT is_settled"
        )

    def _all_is_closed(self):
        return not self._rows(
            "SELECT FROM leaderboards_competition WHERE closed_at IS NULL AND id = %s "
            "UNION ALL SELECT FROM leaderboards_duel WHERE closed_at IS NULL",
            self.competition,
        )

    def _check_medals(self):
        standings = self.cluster.players[0].api(f"competitions/{self.competition}/standings/")
        assert [(row["player"], row["medal"]) for row in standings["results"]] == [
            ("player0", "gold"),
            ("player1", "silver"),
            ("player2", "bronze"),
            ("player3", None),
        ]

    def _check_ratings(self):
        """The same two players have met in every duel, and the same one has won."""
        [(duels,)] = self._rows("SELECT count(*) FROM leaderboards_duel")
        ratings = self._rows(
            "SELECT username, duels, count(*), sign(sum(after - before)), "
            "(array_agg(after ORDER BY c.id DESC))[1] = round(mu) "
            "FROM leaderboards_rating r JOIN accounts_user u ON u.id = r.player_id "
            "JOIN leaderboards_ratingchange c ON c.rating_id = r.id "
            "GROUP BY username, r.id ORDER BY username"
        )
        assert ratings == [("player0", duels, duels, 1, True), ("player1", duels, duels, -1, True)]

    def _check_notices(self):
        def told(contest):
            query = (
                "SELECT username FROM accounts_notice n JOIN accounts_user u ON u.id = n.user_id "
                "WHERE path LIKE %s ORDER BY username"
            )
            return [username for (username,) in self._rows(query, f"%/{contest}/")]

        assert told(self.duel) == ["player0", "player1"]
        assert told(self.competition) == ["player0", "player1", "player2", "player3"]
