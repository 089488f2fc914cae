"""A club's term, with evenings whose places are stored without being played."""

import csv
from datetime import UTC, date, datetime, timedelta
from io import StringIO

from django.test import Client

from tests.support.events import someone
from tests.support.tables import signed_in
from tournaments.clubs import membership
from tournaments.events import people
from tournaments.models import Club, Entry, Event, Season

FIRST = datetime(2025, 9, 5, 18, tzinfo=UTC)


class Term:
    def __init__(self, joining="open", **season):
        self.organiser = someone("Organiser")
        self.club = membership.found(Club(name="Lahore Club", joining=joining), self.organiser)
        days = {"first_day": FIRST.date(), "last_day": date(2026, 8, 31)}
        self.season = Season.objects.create(club=self.club, name="Autumn", **days | season)
        self.url, self.client = self.season.get_absolute_url(), signed_in(self.organiser)

    def evening(self, week, places, **settings):
        """`places` are names in order, or a rank for each name."""
        if not isinstance(places, dict):
            places = {name: rank for rank, name in enumerate(places, 1)}
        usual = {"starts_at": FIRST + timedelta(weeks=week), "name": "Friday", "venue": "cards"}
        usual |= {"status": "finished", "is_unlisted": self.club.is_unlisted}
        event = Event.objects.create(club=self.club, **usual | settings)
        roll = people.Roll(event)
        entries = [roll.entry_for(name) for name in places]
        for entry, rank in zip(entries, places.values(), strict=True):
            entry.final_rank = rank
        people.keep_lines(entries)
        Entry.objects.bulk_create(entries)
        return event

    def points(self, client=None):
        return {row[1]: row[2] for row in download(f"{self.url}table.csv", client)[1:]}


def download(url, client=None):
    """Unquoted cells are read as numbers, so a number that became text fails a comparison."""
    text = (client or Client()).get(url).content.decode("utf-8-sig")
    return list(csv.reader(StringIO(text), quoting=csv.QUOTE_NONNUMERIC))
