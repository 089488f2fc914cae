"""Someone who is suspended can read why, appeal, take their data and go, and nothing else."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.language_addresses import IN_A_LANGUAGE
from accounts.models import Sanction, SanctionKind
from accounts.players import GUEST_SESSION_KEY
from accounts.queries import built_once

_STILL_OPEN = frozenset(
    {
        *("notices", "appeal", "new_name", "preferences", "cancel_reset_link"),
        *("about", "privacy", "conduct"),
        *("account_logout", "account_login", "mfa_authenticate"),
        # Someone with no password must pass these to delete their account.
        *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
        *("mfa_reauthenticate", "mail_news"),
        *("delete_account", "download_data", "download_games"),
        *("version", "manifest", "service_worker", "unreachable"),
        "push_subscription",
    }
)


# Left in a suspended person's browser, so that signing out does not make them a new guest.
_MARK = "suspended"


def digest_of(email: str) -> str:
    return salted_hmac("suspended email", email.casefold(), algorithm="sha256").hexdigest()


@built_once
def _suspensions_of(user_id: int) -> QuerySet[Sanction, Any]:
    return Sanction.objects.in_force(SanctionKind.SUSPENSION).filter(user=user_id).values("pk")


def _is_suspended(user_id: Any) -> bool:
    return bool(user_id and _suspensions_of(int(user_id)))


def mark_browser(response: HttpResponse, user_id: int) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(
        _MARK, str(user_id), max_age=age, secure=secure, httponly=True, samesite="Lax"
    )


class SuspensionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        name = name.removeprefix(f"{IN_A_LANGUAGE}:")
        if name in _STILL_OPEN:
            return None
        account_id = request.session.get(SESSION_KEY)
        if _is_suspended(account_id or request.session.get(GUEST_SESSION_KEY)):
            url = reverse("notices")
            return (
                HttpResponseClientRedirect(url)
                if "HX-Request" in request.headers
                else redirect(url)
            )
        joining_in = request.method == "POST" and not account_id and "password" not in name
        if joining_in and _is_suspended(request.get_signed_cookie(_MARK, None)):
            refusal = _(
                "Someone who used this browser is suspended. Sign in to your own account to play."
            )
            return render(request, "errors/refused.html", {"refusal": refusal}, status=403)
        return None
