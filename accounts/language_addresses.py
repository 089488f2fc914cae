"""A public page has an address in each language, such as /ur/daily/, beside its plain one.

The plain one follows the reader, and is what the site's own links lead to.
"""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# The namespace of their routes.
IN_A_LANGUAGE = "in_a_language"


def language_in(request: HttpRequest) -> str:
    """Empty at a plain address."""
    return _language_of(request.path_info)


def language_of_page(request: HttpRequest) -> str:
    """Of its address. A live part has a plain one, and must match the page that asks for it."""
    is_a_part = "HX-Request" in request.headers
    page = request.headers.get("Referer", "") if is_a_part else ""
    with suppress(ValueError):
        return language_in(request) or _language_of(urlsplit(page).path)
    return ""


def _language_of(path: str) -> str:
    code = path[1:].partition("/")[0]
    return code if code in dict(settings.LANGUAGES) else ""


def plain_path(request: HttpRequest) -> str:
    code = language_in(request)
    return request.path.removeprefix(f"/{code}") if code else request.path


def path_in(code: str, plain: str) -> str:
    return f"/{code}{plain}"
