"""Browsing, watching and comparing finished games."""
