"""What search engines may list. A page is kept from them unless its view allows it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator
from django_stubs_ext import StrOrPromise

from accounts.language_addresses import language_in, path_in

View = Callable[..., HttpResponse]
_LISTING = "getaway.listing"
_LONGEST_DESCRIPTION = 200


class Listing(NamedTuple):
    description: str
    canonical: str
    # Each language's code and path, and then those for any other reader.
    alternates: list[tuple[str, str]]


def allow(request: HttpRequest, description: StrOrPromise, path: str) -> None:
    """`path` is the page's one plain address, however it was spelt in the request."""
    if (page := request.GET.get("page", "")).isascii() and page.isdecimal() and page != "1":
        path += f"?page={page[:6]}"
    alternates = {code: path_in(code, path) for code, _name in settings.LANGUAGES}
    request.META[_LISTING] = Listing(
        Truncator(" ".join(description.split())).chars(_LONGEST_DESCRIPTION),
        alternates.get(language_in(request), path),
        [*alternates.items(), ("x-default", path)],
    )


def public(description: StrOrPromise) -> Callable[[View], View]:
    """For a view whose page anyone may find, whatever is on it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if (route := request.resolver_match) and not (args or kwargs):
                allow(request, description, reverse(route.url_name))
            return view(request, *args, **kwargs)

        return wrapper

    return decorate


def listing_of(request: HttpRequest) -> Listing | None:
    listing: Listing | None = request.META.get(_LISTING)
    return listing


def keep_the_rest_out(get_response: View) -> View:
    """Middleware. A header, so that it covers files and downloads too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (listing_of(request) and response.status_code == 200):
            response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware
