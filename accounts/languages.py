"""Which language a request is answered in: the player's choice, or else the browser's."""

import re

from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from accounts import choosing, wishes
from accounts.players import current_player

# Punjabi is read in Arabic letters in Pakistan, where Urdu is of more use than Gurmukhi.
_SHAHMUKHI = re.compile(r"\bpa-(?:pk|arab)[\w-]*", re.IGNORECASE)


def _offer_urdu_for_shahmukhi(request: HttpRequest) -> None:
    if accepted := request.META.get("HTTP_ACCEPT_LANGUAGE"):
        request.META["HTTP_ACCEPT_LANGUAGE"] = _SHAHMUKHI.sub("ur", accepted)


def language_asked_for(request: HttpRequest) -> str:
    """By the browser alone, for an answer that may not read the database."""
    _offer_urdu_for_shahmukhi(request)
    return translation.get_language_from_request(request)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        _offer_urdu_for_shahmukhi(request)
        super().process_request(request)
        if (player := current_player(request)) and player.language:
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
        return choosing.answer(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:  # type: ignore[override]
        wishes.write_cookies(request, response)
        super().process_response(request, response)
        return response
