from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import Addition
from games.about import keeping
from games.pages import indexing


def _page(request: HttpRequest, page: Addition.Page, **context: object) -> HttpResponse:
    """The admin's words are in the reader's language if they can be, and otherwise in any."""
    written = {code: text for code, text in Addition.texts_of(page).items() if text}
    own = str(get_language())
    code = own if own in written else next(iter(written), "")
    context |= {"page": page, "added": written.get(code), "added_language": code}
    return render(request, f"about/{page}.html", context)


@require_safe
@indexing.public(_("Who runs this site for the card game Getaway, and how to reach them."))
def about(request: HttpRequest) -> HttpResponse:
    return _page(request, Addition.Page.ABOUT)


@require_safe
@indexing.public(_("What this site keeps about you, who can see it, and for how long."))
def privacy(request: HttpRequest) -> HttpResponse:
    has_google = "google" in settings.SOCIALACCOUNT_PROVIDERS
    return _page(request, Addition.Page.PRIVACY, kept=keeping.periods(), has_google=has_google)


@require_safe
@indexing.public(_("How to behave on this site, and what to do when someone does not."))
def conduct(request: HttpRequest) -> HttpResponse:
    return _page(request, Addition.Page.CONDUCT)
