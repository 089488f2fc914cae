"""How search engines find the public pages: their addresses by language, and the sitemap."""

from datetime import timedelta
from typing import Any

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, resolve, reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.language_addresses import IN_A_LANGUAGE
from games.pages.links import shareable_url
from tournaments.clubs import privacy
from tournaments.models import Club, Joining

PAGES = (
    *("home", "how_to_play", "game_rules", "strategy", "daily", "puzzles"),
    *("leaderboard", "ladder", "bot_guide", "clubs", "events", "about", "privacy", "conduct"),
)
# Their views decide for each one whether it may be listed.
_OF_ONE_THING = ("club", "event", "profile")
_EVENTS_LISTED_FOR = timedelta(days=365)


def public_routes(plain: list[Any]) -> list[URLPattern]:
    """Those of the `plain` routes that also have an address in each language."""
    urlconf = tuple(plain)
    paths = [reverse(name, urlconf) for name in PAGES]  # type: ignore[arg-type]
    paths += [reverse(name, urlconf, ["any"]) for name in _OF_ONE_THING]  # type: ignore[arg-type]
    found = (resolve(each, urlconf) for each in paths)  # type: ignore[arg-type]
    return [path(route.route, route.func, name=route.url_name) for route in found]


class _InEachLanguage(Sitemap[Any]):
    i18n = alternates = x_default = True
    limit = 2000


class _Pages(_InEachLanguage):
    def items(self) -> tuple[str, ...]:
        return PAGES

    def location(self, name: str) -> str:
        return reverse(f"{IN_A_LANGUAGE}:{name}")


class _Clubs(_InEachLanguage):
    def items(self) -> QuerySet[Any, str]:
        listed = Club.objects.exclude(joining=Joining.INVITATION)
        return listed.order_by("pk").values_list("key", flat=True)

    def location(self, key: str) -> str:
        return reverse(f"{IN_A_LANGUAGE}:club", args=[key])


class _Events(_InEachLanguage):
    def items(self) -> QuerySet[Any, str]:
        lately = privacy.events_for(None).filter(starts_at__gt=timezone.now() - _EVENTS_LISTED_FOR)
        return lately.order_by("pk").values_list("key", flat=True)

    def location(self, key: str) -> str:
        return reverse(f"{IN_A_LANGUAGE}:event", args=[key])


# Profiles are left out, as a list of them would name every account.
SITEMAPS = {"pages": _Pages, "clubs": _Clubs, "events": _Events}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Nothing is barred, as a crawler must read a page to learn that it may not list it."""
    sitemap = shareable_url(request, reverse("sitemap"))
    text = f"User-agent: *\nAllow: /\n\nSitemap: {sitemap}\n"
    return HttpResponse(text, content_type="text/plain")
