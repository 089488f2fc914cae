from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from accounts.models import Block, BotAccount, Sanction, StaffAction, StaffDeed, User
from accounts.stale_forms import StaleFormMixin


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


class _AdminForm(StaleFormMixin, forms.ModelForm[Model]):
    pass


class EditableAdmin(ReadOnlyAdmin):
    """Its changes go in the staff log."""

    form = _AdminForm

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        assert isinstance(request.user, User)
        obj.save(update_fields=form.changed_data)
        changes = ", ".join(f"{name} = {form.cleaned_data[name]}" for name in form.changed_data)
        detail = f"{obj._meta.verbose_name} {obj.pk}: {changes}"
        target = obj if isinstance(obj, User) else None
        StaffAction.record(request.user, StaffDeed.ADMIN_SITE, "", target, detail=detail)


def keep_only_guarded_pages(site: admin.AdminSite) -> None:
    """Other packages' pages would let an admin give any account a new address or second factor."""
    for model, page in list(site._registry.items()):
        if not isinstance(page, ReadOnlyAdmin):
            site.unregister(model)


@admin.register(User)
class UserAdmin(EditableAdmin):
    """Passwords are left out: an admin who could set one could sit in that player's seat."""

    list_display = ["name", "email", "is_guest", "role", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_moderator", "is_staff", "is_active"]
    search_fields = ["username", "nickname", "email"]
    readonly_fields = ["username", "email", "date_joined"]
    fields = [*readonly_fields, "is_active", "is_moderator", "is_staff", "is_superuser"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """As in the console: only an admin, and never to themselves, so one always remains."""
        return getattr(request.user, "is_superuser", False) and obj != request.user


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyAdmin):
    list_display = ["given_at", "user", "kind", "reason", "given_by", "expires_at", "lifted_at"]
    list_select_related = ["user", "given_by"]
    list_filter = ["kind"]
    search_fields = ["user__username", "user__nickname", "reason"]


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnlyAdmin):
    list_display = fields = (
        "at",
        "actor_name",
        "deed",
        "target_name",
        "room_code",
        "detail",
        "reason",
    )
    list_filter = ["deed"]
    search_fields = ["search_text"]


@admin.register(Block)
class BlockAdmin(ReadOnlyAdmin):
    list_display = ["blocker", "blocked", "since"]
    search_fields = ["blocker__username", "blocked__username"]


@admin.register(BotAccount)
class BotAccountAdmin(ReadOnlyAdmin):
    list_display = fields = (
        "user",
        "owner",
        "version",
        "format",
        "is_open",
        "in_ladder",
        "seen_at",
    )
    search_fields = ["user__username", "owner__username"]
