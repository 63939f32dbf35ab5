"""Boards are derived, so staff have nothing to edit here."""
