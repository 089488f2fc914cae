from django.contrib.staticfiles import apps
from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticFilesConfig(apps.StaticFilesConfig):
    # Only one of django-htmx's builds is used, and comments in the others read as imports.
    ignore_patterns = [".*", "*~", "django_htmx/ext/*", "htmax-*", "htmx-2*", "htmx-4.js"]


class HashedModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the imports inside ES modules too, so no browser mixes two versions of the site."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 10


class AlwaysHashedStorage(HashedModuleStorage):
    """With DEBUG, Django would use plain names, and the service worker would serve old files."""

    def url(self, name: str, force: bool = True) -> str:
        return str(super().url(name, force))
