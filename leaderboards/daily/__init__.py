"""One deal a day for each variant."""
