"""Finding the club or event in an address, and checking who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.queries import built_once, first
from games.errors import ForbiddenError
from games.pages.replies import action
from tournaments.clubs import privacy
from tournaments.events import people, subjects
from tournaments.events.lock import latest_round
from tournaments.events.scorebook import Scorebook, scorebook_of
from tournaments.models import Club, Entry, Event, Round
from tournaments.models.club import ORGANISING

View = Callable[..., HttpResponse]


def account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_in(request: HttpRequest) -> User:
    if user := account_of(request):
        return user
    raise ForbiddenError(_("Sign in first."))


def organiser_of(club: Club, request: HttpRequest) -> User:
    if club.role_of(user := signed_in(request)) not in ORGANISING:
        raise ForbiddenError(_("Only the club’s organisers can do that."))
    return user


def turn_away(request: HttpRequest) -> HttpResponse:
    if account_of(request):
        raise PermissionDenied
    return redirect_to_login(request.get_full_path())


@dataclass
class Visit:
    """One request for a page of an event."""

    request: HttpRequest
    event: Event

    @cached_property
    def organises(self) -> bool:
        return self.event.club.role_of(account_of(self.request)) in ORGANISING

    @cached_property
    def own_entry(self) -> Entry | None:
        user = account_of(self.request)
        return people.entry_of(self.event, user) if user else None

    @property
    def may_replay(self) -> bool:
        if not self.event.is_unlisted:
            return True
        return privacy.events_for(account_of(self.request)).filter(pk=self.event.pk).exists()

    @cached_property
    def latest_round(self) -> Round | None:
        return latest_round(self.event)

    @cached_property
    def book(self) -> Scorebook:
        return scorebook_of(self.event)

    @property
    def version(self) -> str:
        return subjects.version_of(self.event)

    def render(self, template: str, **context: Any) -> HttpResponse:
        """A page that is asking whether it is out of date gets only its live part."""
        event = self.event
        context |= {
            "event": event,
            "frame": "parts/live_only.html" if "X-Version" in self.request.headers else "base.html",
            "version": self.version,
            "organises": self.organises,
            "own_entry": self.own_entry,
            "may_replay": self.may_replay,
            "latest_round": self.latest_round,
        }
        return render(self.request, f"events/{template}.html", context)


@built_once
def _event_at(key: str) -> QuerySet[Event]:
    return Event.objects.select_related("club", "final_of").filter(key=key)


def event_page(view: View) -> View:
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        if (event := first(_event_at(key))) is None:
            raise Http404
        visit = Visit(request, event)
        if request.headers.get("X-Version") == visit.version:
            return HttpResponse(status=204)
        return view(visit, **kwargs)

    return wrapper


def organisers_page(view: View) -> View:
    @event_page
    @wraps(view)
    def wrapper(visit: Visit, **kwargs: Any) -> HttpResponse:
        return view(visit, **kwargs) if visit.organises else turn_away(visit.request)

    return wrapper


def entrants_action(view: View) -> View:
    """Hands the view the event and the person who is signed in."""

    @action
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        return view(request, get_object_or_404(Event, key=key), signed_in(request), **kwargs)

    return wrapper


def organisers_action(view: View) -> View:
    @action
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        event = get_object_or_404(Event, key=key)
        return view(request, event, organiser_of(event.club, request), **kwargs)

    return wrapper
