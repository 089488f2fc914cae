from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts.models import User
from accounts.names import name_key, tidy


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Matches names in any letter case of any script, which allauth leaves to the database."""

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = tidy(username)
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.filter(username_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if typed := credentials.get("username"):
            stored = User.objects.filter(username_key=name_key(typed)).first()
            credentials["username"] = stored.username if stored else typed
        return super().authenticate(request, **credentials)
