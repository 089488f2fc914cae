"""Which language a request is answered in: its address's, the player's, or else the browser's."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts import choosing, wishes
from accounts.language_addresses import language_in, language_of_page
from accounts.players import current_player

# Punjabi is read in Arabic letters in Pakistan, where Urdu is of more use than Gurmukhi.
_SHAHMUKHI = re.compile(r"\bpa-(?:pk|arab)[\w-]*", re.IGNORECASE)


def _offer_urdu_for_shahmukhi(request: HttpRequest) -> None:
    if accepted := request.META.get("HTTP_ACCEPT_LANGUAGE"):
        request.META["HTTP_ACCEPT_LANGUAGE"] = _SHAHMUKHI.sub("ur", accepted)


def language_asked_for(request: HttpRequest) -> str:
    """By the address and the browser alone, for an answer that may not read the database."""
    _offer_urdu_for_shahmukhi(request)
    return language_of_page(request) or translation.get_language_from_request(request)


class LanguageMiddleware:
    """Django's would send every plain address that is not found to a language's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.LANGUAGE_CODE = language_asked_for(request)
        translation.activate(request.LANGUAGE_CODE)
        player, addressed = current_player(request), language_in(request)
        if player and player.language and not language_of_page(request):
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
        response = choosing.answer(request) or self.get_response(request)
        is_a_newcomer = player is None and not wishes.language_of_browser(request)
        if addressed and is_a_newcomer and response.status_code == 200:
            # Or the first link that they follow would lead out of the language that they found.
            wishes.keep_language(request, addressed)
        wishes.write_cookies(request, response)
        patch_vary_headers(response, ["Accept-Language"])
        response.headers.setdefault("Content-Language", str(translation.get_language()))
        return response
