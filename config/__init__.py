"""Settings, routes and the processes that run the site."""
