"""Finding the season or the year in an address, and the part of it that this reader may see."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.clubs import privacy, season_final
from tournaments.clubs import season as tables
from tournaments.models import Club, Event, Season, Status
from tournaments.views.access import account_of, turn_away
from tournaments.views.clubs import club_context, events_of


@dataclass
class SeasonVisit:
    request: HttpRequest
    club: Club
    # None for a calendar year.
    season: Season | None = None

    @cached_property
    def context(self) -> dict[str, object]:
        return club_context(self.request, self.club)

    @cached_property
    def seasons(self) -> list[Season]:
        seasons, club = self.club.seasons.all(), self.club
        is_private = club.listed_at and not club.is_unlisted
        if is_private and not privacy.is_trusted(club, account_of(self.request)):
            seasons = seasons.filter(created_at__gt=club.listed_at)
        return list(seasons)

    @cached_property
    def _visible(self) -> list[Event]:
        return tables.in_order(events_of(self.request, self.club))

    @cached_property
    def years(self) -> list[int]:
        return tables.years_of(self._visible)

    @property
    def year(self) -> int | None:
        asked = (year for year in self.years if str(year) == self.request.GET.get("year"))
        return None if self.season else next(asked, max(self.years, default=None))

    @property
    def title(self) -> str:
        return self.season.name if self.season else f"{_('Season')} {self.year or ''}".strip()

    @cached_property
    def _events(self) -> list[Event]:
        return tables.events_in(self.season, self._visible) if self.season else []

    @cached_property
    def table(self) -> tables.SeasonTable:
        if self.season:
            return tables.season_table(self.season, self._events)
        return tables.year_table(self._visible, self.year)

    @property
    def still_to_come(self) -> int:
        return len(self._events) - len(self.table.evenings)

    @cached_property
    def is_partial(self) -> bool:
        """Whether the season counts events from a link-only time that this reader may not see."""
        if not (self.season and self.club.listed_at):
            return False
        finished = tables.in_order(self.club.events.filter(status=Status.FINISHED))
        return len(tables.events_in(self.season, finished)) > len(self.table.evenings)

    @cached_property
    def final(self) -> Event | None:
        final_id = self.season and self.season.final_id
        return next((event for event in self._visible if event.pk == final_id), None)

    @property
    def final_is_outdated(self) -> bool:
        return self.final is not None and season_final.is_outdated(self.final, self.table)

    @property
    def print_url(self) -> str:
        return self._address("print")

    @property
    def csv_url(self) -> str:
        return self._address("csv")

    @property
    def table_url(self) -> str:
        return self._address("")

    def _address(self, form: str) -> str:
        name = "_".join(filter(None, ["season" if self.season else "club_season", form]))
        path = reverse(name, args=[self.club.key, *([self.season.pk] if self.season else [])])
        invitation = self.club.invitation if self.context["invited"] else ""
        query = {"year": str(self.year or ""), "invitation": invitation}
        return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".removesuffix("?")


def season_page(view: Callable[[SeasonVisit], HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, season_id: int | None = None) -> HttpResponse:
        visit = SeasonVisit(request, get_object_or_404(Club, key=key))
        if not visit.context["may_look"]:
            return turn_away(request)
        if season_id is not None:
            visit.season = next((each for each in visit.seasons if each.pk == season_id), None)
            if visit.season is None:
                raise Http404
        return view(visit)

    return wrapper
