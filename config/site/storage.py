from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names that JavaScript modules import, so a release never mixes versions."""

    support_js_module_import_aggregation = True
