from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"
    verbose_name = "Contests"

    def ready(self) -> None:
        import_module("leaderboards.kinds")
        import_module("leaderboards.receivers")
        # Services queue tasks by name, so every process must have registered them.
        import_module("leaderboards.tasks")
