from io import BytesIO
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from accounts.language_addresses import plain_path
from games.pages.indexing import listing_of

_THIS_DEVICE_ONLY = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
_QR_LOOK: dict[str, Any] = {"scale": 6, "dark": "#1b1230", "light": "#fff"}


def _network_choices(request: HttpRequest) -> list[str]:
    """Anyone who opened the site by another address has shown that theirs works."""
    if settings.PUBLIC_ORIGIN or split_domain_port(request.get_host())[0] not in _THIS_DEVICE_ONLY:
        return []
    return list(filter(None, dict.fromkeys([settings.NETWORK_ORIGIN, *settings.NETWORK_ORIGINS])))


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link that works on a friend's phone, even when the site was opened as localhost."""
    origin = settings.PUBLIC_ORIGIN
    if choices := _network_choices(request):
        origin = chosen if (chosen := request.GET.get("address", "")) in choices else choices[0]
    return request.build_absolute_uri(origin + path)


def qr_image(request: HttpRequest, path: str) -> HttpResponse:
    image = BytesIO()
    segno.make(shareable_url(request, path), micro=False).save(image, kind="svg", **_QR_LOOK)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def qr_in_page(url: str) -> str:
    """As a data URI, for a secret, which must not be in the address of an image."""
    return segno.make(url, micro=False).svg_data_uri(**_QR_LOOK)


def template_context(request: HttpRequest) -> dict[str, object]:
    return {
        "origin": SimpleLazyObject(lambda: shareable_url(request, "/").removesuffix("/")),
        "listing": listing_of(request),
        "plain_path": plain_path(request),
        "network_choices": lambda: _network_choices(request),
    }
