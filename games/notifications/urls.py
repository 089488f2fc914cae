from django.urls import include, path

from games.notifications.views import browser, pages

_own = [
    path("", pages.notifications, name="notifications"),
    path("settings/", pages.settings, name="notification_settings"),
    path("link/", pages.link_at_a_table, name="notifications_link"),
    path("<int:notification_id>/read/", browser.read, name="read_notification"),
    path("zone/", browser.time_zone, name="notification_zone"),
    path("push.json", browser.subscription, name="push_subscription"),
    path("push/on/", browser.subscribe, name="push_subscribe"),
    path("push/off/", browser.unsubscribe, name="push_unsubscribe"),
    path("push/looking/", browser.looking, name="push_looking"),
]

urlpatterns = [path("notifications/", include(_own))]
