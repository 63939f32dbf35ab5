"""Daily deals are made and closed by a sweep, so staff have nothing to edit here."""
