"""Someone who is suspended can read why, appeal, take their data and go, and nothing else."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Sanction, SanctionKind
from accounts.players import GUEST_SESSION_KEY

_STILL_OPEN = frozenset(
    {
        *("notices", "appeal", "new_name", "preferences"),
        *("account_logout", "account_login", "mfa_authenticate"),
        *("delete_account", "download_data", "download_games"),
        *("version", "manifest", "service_worker", "offline"),
    }
)


class SuspensionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.view_name in _STILL_OPEN:
            return None
        user_id = request.session.get(SESSION_KEY) or request.session.get(GUEST_SESSION_KEY)
        suspensions = Sanction.objects.in_force(SanctionKind.SUSPENSION)
        if not user_id or not suspensions.filter(user=user_id).exists():
            return None
        url = reverse("notices")
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
