from django.contrib import admin

from accounts.admin import EditableAdmin, ReadOnlyAdmin
from tournaments.models import Club, Event, LogLine, Season


@admin.register(Club)
class ClubAdmin(EditableAdmin):
    readonly_fields = ["joining", "created_at"]
    list_display = ["name", "joining", "created_at"]
    fields = ["name", "about", "joining", "created_at"]
    search_fields = ["name"]


@admin.register(Event)
class EventAdmin(EditableAdmin):
    readonly_fields = ["club", "venue", "format", "status", "starts_at"]
    fields = ["name", "about", *readonly_fields]
    list_display = ["name", "club", "venue", "format", "status", "starts_at"]
    list_filter = ["status", "venue", "format"]
    search_fields = ["name", "club__name"]


@admin.register(Season)
class SeasonAdmin(EditableAdmin):
    readonly_fields = ["club", "first_day", "last_day"]
    fields = ["name", *readonly_fields]
    list_display = ["name", "club", "first_day", "last_day"]
    search_fields = ["name", "club__name"]


@admin.register(LogLine)
class LogLineAdmin(ReadOnlyAdmin):
    list_display = ["at", "event", "actor", "deed", "entry"]
    search_fields = ["event__name", "actor__username"]
