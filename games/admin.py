from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from games.models import Game, Room


class ReadOnlyAdmin(admin.ModelAdmin[Model]):
    """For rows that change only under their lock, through the services."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter such as ?snapshot__icontains=… would read a hand card by card.
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ["name", "code", "is_public", "seats", "created_at", "closed_at"]
    list_filter = ["is_public"]
    search_fields = ["name", "code"]


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    # Named one by one, so that no column with cards in it can ever appear.
    list_display = fields = ("key", "room", "seq", "started_at", "finished_at")
    search_fields = ["key", "room__code"]
