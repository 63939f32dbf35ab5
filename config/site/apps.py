from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config.site"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists, so ours must before any is queued.
        import_module("config.celery")
