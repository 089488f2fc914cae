from django.urls import include, path

_FEATURES = (
    "rooms",
    "kept",
    "house_rules",
    "ranked",
    "strangers",
    "replays",
    "coach",
    "daily",
    "ladder",
    "puzzles",
    "profiles",
    "moderation",
    "offline",
    "notifications",
    "about",
    "guide",
)

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in _FEATURES]
