from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_DEVICE_ONLY = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link that works on a friend's phone, even when the site was opened as localhost."""
    origin = settings.PUBLIC_ORIGIN
    if not origin and split_domain_port(request.get_host())[0] in _THIS_DEVICE_ONLY:
        origin = settings.NETWORK_ORIGIN
    return request.build_absolute_uri(origin + path)
