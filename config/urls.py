from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from accounts.admin import keep_only_guarded_pages
from config import held_up, views
from config.api import api
from config.ops import health, metrics

# Sends the admin's sign-in through allauth, so that its rate limits apply.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
keep_only_guarded_pages(admin.site)

urlpatterns = [
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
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
]
handler400 = views.bad_request
handler500 = held_up.server_error
