"""Links in mail are built on the site's own address. The Host header is the sender's to choose."""

from django.conf import settings
from django.http import HttpRequest


def own_origin(request: HttpRequest) -> str:
    """`GETAWAY_URL`, or else the address of this machine that the request came in on."""
    host, port = request.META["SERVER_NAME"], str(request.META["SERVER_PORT"])
    host = f"[{host}]" if ":" in host else host
    return str(settings.PUBLIC_ORIGIN) or f"http://{host}{'' if port == '80' else f':{port}'}"
