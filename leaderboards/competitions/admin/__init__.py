"""The organisers' pages. None of them shows a secret deal, its log or its par."""

from leaderboards.competitions.admin import clubs, competitions, entries, organisers, series

__all__ = ["clubs", "competitions", "entries", "organisers", "series"]
