from django.contrib import admin
from django.http import HttpRequest

from accounts.models import User


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    """Passwords are left out: an admin who could set one could sit in that player's seat."""

    list_display = ["name", "email", "is_guest", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "nickname", "email"]
    fields = ["username", "email", "is_active", "is_staff", "is_superuser", "date_joined"]
    readonly_fields = ["username", "email", "date_joined"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
