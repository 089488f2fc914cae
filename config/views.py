"""Pages that belong to the site as a whole: errors, and what makes it installable."""

import json
from functools import cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Switches
from config.linking import linked_script
from config.version import site_version

# With all that they name, these are the kit for offline play.
KEPT_PAGES = ("offline", "offline_rules", "offline_table", "unreachable")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "errors/csrf.html", status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"unknown_host": isinstance(exception, DisallowedHost)}
    return HttpResponse(render_to_string("400.html", context), status=400)


@never_cache
def version(request: HttpRequest) -> HttpResponse:
    return HttpResponse(site_version(), content_type="text/plain")


def unreachable(request: HttpRequest) -> HttpResponse:
    # Rendered without the request: the browser keeps it, so it must name nobody.
    return HttpResponse(render_to_string("errors/unreachable.html"))


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_service_worker(), content_type="text/javascript")


@cache
def _service_worker() -> str:
    """Not a static file: its address must never change, and its text must with each version."""
    site = {
        "version": site_version(),
        "versionAt": reverse("version"),
        "files": settings.STATIC_URL,
        "icon": static("img/icon-192.png"),
        "homes": [reverse("home"), *(f"/{code}/" for code, _name in settings.LANGUAGES)],
        "playBots": reverse("play_bots"),
        "pages": {name: reverse(name) for name in KEPT_PAGES},
    }
    folder = settings.ASSETS_DIR / "static"
    script = linked_script(
        "js/service-worker/main.js", lambda name: (folder / name).read_text(encoding="utf-8")
    )
    return f"self.site={json.dumps(site)};{script}"


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": Switches.current().site_name,
        "description": _("Play the card game Getaway with friends and bots."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1b1230",
        "theme_color": "#1b1230",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
