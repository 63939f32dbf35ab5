from collections.abc import Callable
from re import Match
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names that JavaScript modules import, so a release never mixes versions."""

    support_js_module_import_aggregation = True
    # A pass settles one level of imports, and Django stops after five.
    max_post_process_passes = 20

    def create_compressor(self, **kwargs: Any) -> Any:
        # If some other package has installed Brotli, it makes a first start many times slower.
        return super().create_compressor(use_brotli=False, **kwargs)

    def url_converter(self, name: str, *args: Any, **kwargs: Any) -> Callable[[Match[str]], str]:
        # django-htmx has type comments that look like imports of files that do not exist.
        # The others name source maps, which are not collected.
        if name.startswith(("django_htmx", "drf_spectacular_sidecar", "site/vendor")):
            return lambda match: match[0]
        return super().url_converter(name, *args, **kwargs)  # type: ignore[no-any-return]
