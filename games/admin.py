from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts.admin import ReadOnlyAdmin
from games.models import (
    Case,
    ChatMessage,
    Game,
    LadderEntry,
    Rating,
    RatingChange,
    Refund,
    Room,
    StoredMove,
)


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ["name", "code", "is_public", "seats", "created_at", "closed_at"]
    list_filter = ["is_public", "kind_name", "is_locked"]
    search_fields = ["name", "code"]


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    # Named one by one, so that no column with cards in it can ever appear.
    list_display = fields = (
        "key",
        "room",
        "seq",
        "is_ranked",
        "is_aborted",
        "started_at",
        "finished_at",
    )
    list_select_related = ["room"]
    list_filter = ["is_ranked", "is_aborted"]
    search_fields = ["key", "room__code"]


@admin.register(StoredMove)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ["game", "seq", "seat", "action", "cards", "cause", "made_at"]
    list_filter = ["cause"]
    search_fields = ["game__key__exact"]
    ordering = ["-game_id", "seq"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Model]:
        """A drop or a draw names hidden cards, so only games that are over are listed.

        A daily hand is never over for everyone.
        """
        return (
            super()
            .get_queryset(request)
            .filter(game__finished_at__isnull=False, game__is_sealed=False, game__daily_hand=None)
        )


@admin.register(ChatMessage)
class ChatAdmin(ReadOnlyAdmin):
    list_display = ["sent_at", "room", "author", "text", "is_hidden"]
    search_fields = ["text", "author__name", "room__code"]


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    list_display = ["user", "points", "games", "last_played_at"]
    search_fields = ["user__username"]


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin):
    list_display = ["played_at", "user", "gain", "points"]
    search_fields = ["user__username"]


@admin.register(Refund)
class RefundAdmin(ReadOnlyAdmin):
    list_display = ["made_at", "user", "points"]
    search_fields = ["user__username"]


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    """Its reports are read in the console, which keeps them from their subject."""

    list_display = ["opened_at", "subject", "handler", "resolved_at", "sanction"]
    list_select_related = ["subject", "handler", "sanction"]
    search_fields = ["subject__username", "subject__nickname"]


@admin.register(LadderEntry)
class LadderEntryAdmin(ReadOnlyAdmin):
    list_display = ["name", "version", "points", "games"]
    search_fields = ["bot", "account__user__username"]
