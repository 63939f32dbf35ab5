"""The leaderboards: ratings and best scores, derived from the games and the duels."""
