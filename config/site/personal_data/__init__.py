"""All that the site holds about a member: listing it, exporting it and deleting it."""
