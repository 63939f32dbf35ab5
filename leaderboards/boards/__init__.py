"""The leaderboards: ratings and best scores, derived from what the contests report."""
