from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import apps
from django.core.files.storage import Storage
from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

from config.linking import linked_script, linked_sheet

_Handler = Callable[[HttpRequest], HttpResponse]
_Paths = dict[str, tuple[Storage, str]]
_LINKERS = {("js", ".js"): linked_script, ("css", ".css"): linked_sheet}


class StaticFilesConfig(apps.StaticFilesConfig):
    # Only one of django-htmx's builds is used, and comments in the others read as imports.
    ignore_patterns = [".*", "*~", "django_htmx/ext/*", "htmax-*", "htmx-2*", "htmx-4.js"]


class HashedModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the imports inside ES modules too, so no browser mixes two versions of the site."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 10


class LinkingStorage(HashedModuleStorage):
    """Serves each of the site's own scripts and sheets with all that it imports."""

    def post_process(self, paths: _Paths, dry_run: bool = False, **options: Any) -> Any:
        @cache
        def read(name: str) -> str:
            storage, path = sources[name]
            return Path(storage.path(path)).read_text(encoding="utf-8")

        sources, linked = {Path(name).as_posix(): found for name, found in paths.items()}, {}
        for name in () if dry_run else paths:
            if link := _LINKERS.get((Path(name).parts[0], Path(name).suffix)):
                text = link(Path(name).as_posix(), read)
                Path(self.path(name)).write_text(text, encoding="utf-8")
                linked[name] = (self, name)
        return super().post_process(paths | linked, dry_run=dry_run, **options)


class AlwaysHashedStorage(HashedModuleStorage):
    """With DEBUG, Django would use plain names, and the service worker would serve old files."""

    def url(self, name: str, force: bool = True) -> str:
        return str(super().url(name, force))


def serve_built_files(get_response: _Handler) -> _Handler:
    """ServeStatic's middleware is async, which would cost every page four changes of thread."""

    async def never_called(request: HttpRequest) -> Any: ...

    files = ServeStaticMiddleware(never_called).files

    def middleware(request: HttpRequest) -> HttpResponse:
        if (file := files.get(request.path_info)) is None:
            return get_response(request)
        found = file.get_response(request.method, request.META)
        response = HttpResponse(status=found.status)
        del response["Content-Type"]
        if found.file:
            with closing(found.file):
                response.content = found.file.read()
        for name, value in found.headers:
            if value is not None:
                response[name] = value
        return response

    return middleware
