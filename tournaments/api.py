"""Events and their standings in the JSON API."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from games.door import Problem
from tournaments.clubs.privacy import events_for
from tournaments.events.scorebook import scorebook_of
from tournaments.models import Event, Format, Status, Venue

router = Router(tags=["standings"])


class EventSummary(Schema):
    id: str = Field(alias="key")
    name: str
    club: str = Field(alias="club.name")
    venue: Venue
    format: Format
    status: Status
    starts_at: datetime


class Entrant(Schema):
    name: str
    is_bot: bool
    games: int = Field(description="In the league or Swiss rounds")
    penalty: int
    scores: dict[str, float] = Field(description="The score, and then each tiebreak in order")


class Standing(Entrant):
    place: int


class Standings(Schema):
    event: EventSummary
    standings: list[Standing]
    unplaced: list[Entrant] = Field(
        description="Those who have no place, as they played no game or it does not count"
    )


@router.get("/events", response=list[EventSummary])
@paginate
def list_events(request: HttpRequest) -> QuerySet[Event]:
    """The latest first, leaving out those of clubs that are, or then were, by invitation."""
    return events_for(None).select_related("club").order_by("-starts_at", "-id")


@router.get("/events/{slug:key}/standings", response={200: Standings, 404: Problem})
def get_standings(request: HttpRequest, key: str) -> dict[str, Any]:
    """In the order of the standings download: how far each got in any knockout comes first."""
    event = get_object_or_404(Event.objects.select_related("club"), key=key)
    book = scorebook_of(event)
    rows = {row.entrant: row for row in book.standings}
    standings = []
    for placing in book.placings:
        entry, row = book.entries[placing.entrant], rows.get(placing.entrant)
        standings.append(
            {
                "place": placing.rank,
                "name": entry.shown_name,
                "is_bot": bool(entry.bot),
                "games": row.played if row else 0,
                "penalty": row.penalty if row else 0,
                "scores": dict(zip(book.columns, row.values, strict=True)) if row else {},
            }
        )
    return {
        "event": event,
        "standings": [each for each in standings if each["place"]],
        "unplaced": [each for each in standings if not each["place"]],
    }
