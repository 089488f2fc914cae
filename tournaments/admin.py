from django.contrib import admin

from games.admin import ReadOnlyAdmin
from tournaments.models import Club, Event, LogLine


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "joining", "created_at"]
    fields = ["name", "about", "joining", "created_at"]
    search_fields = ["name"]


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["name", "club", "venue", "format", "status", "starts_at"]
    list_filter = ["status", "venue", "format"]
    search_fields = ["name", "club__name"]


@admin.register(LogLine)
class LogLineAdmin(ReadOnlyAdmin):
    list_display = ["at", "event", "actor", "deed", "entry"]
    search_fields = ["event__name", "actor__username"]
