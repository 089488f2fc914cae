from allauth.account.decorators import secure_admin_login
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.sitemaps import views as sitemaps
from django.urls import include, path
from django.views.generic import RedirectView

from accounts.admin import keep_only_guarded_pages
from accounts.language_addresses import IN_A_LANGUAGE
from config import finding, held_up, views
from config.api import api
from config.ops import health, metrics

# Sends the admin's sign-in through allauth, so that its rate limits apply.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
keep_only_guarded_pages(admin.site)

_of_play = [path("", include("games.urls")), path("", include("tournaments.urls"))]
_maps = {"sitemaps": finding.SITEMAPS}

urlpatterns = [
    *_of_play,
    *i18n_patterns(path("", include((finding.public_routes(_of_play), IN_A_LANGUAGE)))),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-json")),
    path("api/v1/", api.urls),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    # The site's own page first sends the games that wait on the device.
    path("admin/logout/", RedirectView.as_view(pattern_name="account_logout")),
    path("admin/", admin.site.urls),
    path("health/live", health.live, name="health_live"),
    path("health/ready", health.ready, name="health_ready"),
    path("health/all", health.whole, name="health_all"),
    path("metrics", metrics.metrics, name="metrics"),
    path("offline/unreachable/", views.unreachable, name="unreachable"),
    path("version", views.version, name="version"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", finding.robots, name="robots"),
    path("sitemap.xml", sitemaps.index, _maps | {"sitemap_url_name": "sitemap_section"}, "sitemap"),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, _maps, "sitemap_section"),
]
handler400 = views.bad_request
handler500 = held_up.server_error
