"""A club and its event, for tests that call the services in their own process."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.live.changes import changing_table
from games.rooms import presence
from tests.support.tables import Party, person, signed_in, site_is_up
from tournaments.clubs import membership
from tournaments.events import control, field, progress, results, sent_results
from tournaments.events.lineups import lineup_of
from tournaments.events.lock import draft_of, latest_round
from tournaments.events.scorebook import Scorebook
from tournaments.models import Club, Event, Table

EVENT_FORM = {
    "name": "Friday night",
    "venue": "cards",
    "time_zone": "Europe/London",
    "format": "swiss",
    "round_count": 3,
    "advancing": 2,
    "table_size": 4,
    "games_per_round": 1,
    "scoring": "points",
    "seeding": "rating",
    "break_seconds": 0,
    "capacity": 100,
    "grace_minutes": 2,
    "power": "last_two",
    "take_cards": "off",
    "turn_seconds": 30,
    "reserve_seconds": 0,
    "on_timeout": "drop",
    "show_counts": "on",
}


def someone(name):
    return User.objects.filter(username=name).first() or person(name)


class Evening:
    """Its players are P01, P02 and so on, seeded in that order. Real cards, unless told."""

    def __init__(self, players=8, organiser=None, **settings):
        self.organiser = organiser or someone("Organiser")
        self.club = membership.found(Club(name="Lahore Club"), self.organiser)
        settings = {"venue": "cards", "starts_at": timezone.now(), "take_cards": "off"} | settings
        event = control.create(Event(club=self.club, name="Friday", **settings), self.organiser)
        self.id, self.url = event.pk, event.get_absolute_url()
        for seed in range(1, players + 1):
            entry = self.add(f"P{seed:02}")
            event.entries.filter(pk=entry.pk).update(given_seed=seed)

    def do(self, service, *arguments, **options):
        return service(self.id, self.organiser, *arguments, **options)

    def add(self, name):
        if self.event.is_online:
            membership.join(self.club.pk, someone(name))
        return self.do(field.add_player, name)

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    @property
    def book(self):
        return Scorebook(self.event)

    @property
    def draft(self):
        return draft_of(self.event)

    @property
    def tables(self):
        return list(latest_round(self.event).tables.all())

    @property
    def client(self):
        return signed_in(self.organiser)

    def entry(self, name):
        return self.event.entries.get(name=name)

    def names(self, round_=None):
        tables = (round_ or latest_round(self.event)).tables.all()
        return [sorted(seat.entry.name for seat in table.seats.all()) for table in tables]

    def scores(self):
        book = self.book
        return {book.entries[row.entrant].name: row.values[0] for row in book.standings}

    def log(self):
        return list(self.event.log.values_list("deed", flat=True))[::-1]

    def start(self):
        self.do(control.start)
        return self.release()

    def release(self):
        self.do(control.release, self.draft.pk)
        progress.sweep()
        return self

    def record(self, table, names=None, game=1):
        """By default, they finish in the order of their names."""
        names = names or sorted(seat.entry.name for seat in table.seats.filter(is_absent=False))
        earlier = table.results.filter(number=game).first()
        order = [self.entry(name).pk for name in names]
        self.do(results.record, table.pk, game, order, replaces=earlier and earlier.pk)

    def send(self, table, names=None, game=1):
        """From the phone of the first that it names."""
        names = names or sorted(seat.entry.name for seat in table.seats.filter(is_absent=False))
        order, lineup = [self.entry(name).pk for name in names], results.players_of(table, None)
        sent_results.send(
            self.id, order[0], table.pk, game, order, lineup=lineup_of(lineup), phone=names[0]
        )
        return table.sent_results.last()

    def record_all(self):
        for table in self.tables:
            if not table.finished_at:
                self.record(table)
        return self

    def play_rounds(self, count):
        """Leaves the round after them as a draft."""
        self.start().record_all()
        for _ in range(count - 1):
            self.release().record_all()
        return self

    def arrive(self, but=()):
        """Online: the players open their tables' pages."""
        for table in self.tables:
            with changing_table(table.room_id) as live:
                for member in live.people:
                    if member.name not in but:
                        presence.mark_present(live, member)
        progress.sweep()
        return self

    def wait_out_the_grace(self):
        Table.objects.update(waiting_since=timezone.now() - timedelta(minutes=11))
        site_is_up()
        progress.sweep()
        return self

    def play(self, table):
        Party.in_room(table.room).finish()

    def play_all(self):
        for table in self.tables:
            if table.game_id:
                self.play(table)
        progress.sweep()
        return self
