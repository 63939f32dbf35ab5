"""Code that runs with a benchmark site's own settings and database."""
