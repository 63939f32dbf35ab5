"""What spans the other apps: the home page, health and `serve`."""
