"""Contests between players, and their standings."""
