"""Competitions that staff run, singly or as a weekly series."""
