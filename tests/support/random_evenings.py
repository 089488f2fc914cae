"""An evening in which an organiser and the players do things at random."""

from contextlib import suppress
from itertools import count
from random import Random

from django.utils import timezone

from accounts.models import Sanction, SanctionKind
from games.errors import RefusedError
from games.live.changes import changing_table
from games.live.results import abort_game
from games.models import Game
from tests.support.events import Evening, someone
from tournaments.events import cheats, control, entries, field, progress, results, seats
from tournaments.events.lock import latest_round, round_in_play
from tournaments.models import Result

PLANS = [
    {"format": "league"},
    {"format": "knockout"},
    {"format": "swiss", "cut": 4},
    {"format": "knockout", "venue": "online"},
    {"format": "swiss", "venue": "online", "is_duplicate": True},
    {"format": "swiss"},
    {"format": "league", "cut": 6},
    {"format": "knockout", "advancing": 0},
    {"format": "league", "venue": "online", "cut": 3},
]


class RandomEvening(Evening):
    """`played` is its own note of who was in each game, by name, at the time."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        plan = {
            "scoring": ("points", "losses")[seed % 2],
            "advancing": rng.choice([1, 2]),
            "round_count": rng.randint(1, 2),
            "games_per_round": rng.randint(1, 2),
            "table_size": rng.choice([3, 4]),
            **PLANS[seed % len(PLANS)],
        }
        super().__init__(0, **plan)
        self.fresh_names = (f"Guest{seed}x{number:02}" for number in count())
        self.played, self._seated = {}, {}
        for number in range(rng.randint(6, 9)):
            entry = entries.register(self.id, someone(f"Player{seed}x{number:02}"))
            self.event.entries.filter(pk=entry.pk).update(given_seed=number + 1)
        self.do(control.start)

    def steps(self):
        mishaps = [
            *[self.withdraw, self.move, self.substitute, self.end_table, self.correct] * 2,
            *[self.come_back, self.come_late, self.penalise, self.mark, self.lift, self.undo],
            *[self.desert_table, self.stop, self.take_back, self.change_length],
        ]
        for _ in range(60):
            if self.event.is_over:
                break
            yield self._attempt(self.rng.choice(mishaps) if self.rng.random() < 0.5 else self.go_on)
        for afterwards in self.rng.sample([self.correct, self.mark, self.lift, self.penalise], 2):
            yield self._attempt(afterwards)

    def _attempt(self, deed):
        with suppress(RefusedError):
            deed()
        progress.sweep()
        self._note_games()

    def _note_games(self):
        names = dict(self.event.entries.values_list("pk", "name"))
        seated, self.played = {}, {}
        for result in Result.objects.filter(table__round__event=self.id):
            key = result.table.round.number, result.table.number, result.number
            if result.game:
                seated[key] = {
                    player.name for player in result.game.players.all() if not player.bot
                }
            else:
                seated[key] = self._seated.get(key) or {
                    names.get(each[0]) for each in result.finishes
                }
            if result.was_played:
                self.played[key] = seated[key]
        self._seated = seated

    def _pick(self, choices):
        if not (choices := list(choices)):
            raise RefusedError("There is nothing to choose from.")
        return self.rng.choice(choices)

    def _entry(self, **which):
        return self._pick(self.event.entries.filter(**which))

    def _open_table(self):
        playing = round_in_play(self.event)
        return self._pick(playing.tables.filter(finished_at=None) if playing else ())

    def _result(self):
        return self._pick(Result.objects.filter(table__round__event=self.id).order_by("id"))

    def _enter(self, table, number, earlier=None):
        order = results.players_of(table, earlier)
        self.rng.shuffle(order)
        if self.rng.random() < 0.2 and not results.needs_whole_order(self.event, table.round):
            order = order[:1]
        self.do(results.record, table.pk, number, order, replaces=earlier and earlier.pk)

    def go_on(self):
        if self.draft:
            self.release()
        elif not round_in_play(self.event):
            self.do(control.finish)
        elif self.event.is_online:
            self._play_online({e.name for e in self.event.entries.all() if self.rng.random() < 0.1})
        elif len(results.players_of(table := self._open_table(), None)) < 3:
            self.do(results.end_table, table.pk)
        else:
            self._enter(table, table.results.count() + 1)

    def _play_online(self, absent):
        """The cards are beside the point, so each game is given an order instead of played."""
        waiting = [table for table in self.tables if table.room_id and not table.finished_at]
        for table in waiting:
            table.room.members.filter(bot="").update(online=True)
            table.room.members.filter(name__in=absent).update(online=False)
        self.wait_out_the_grace()
        for table in (table for table in self.tables if table.game_id):
            with changing_table(table.room_id) as live:
                abort_game(live)
            Game.objects.filter(pk=table.game_id).update(is_aborted=False)
            players = list(table.game.players.all())
            for place, player in enumerate(self.rng.sample(players, len(players)), 1):
                player.place, player.is_bhaabi = place, place == len(players)
                player.save()

    def desert_table(self):
        table = self._open_table()
        if self.event.is_online:
            self._play_online({seat.entry.name for seat in table.seats.all()})
            return
        for seat in list(table.seats.all()):
            self.do(field.withdraw, seat.entry_id, leaves_table=True)

    def withdraw(self):
        self.do(field.withdraw, self._entry(status="in").pk, leaves_table=self.rng.random() < 0.7)

    def come_back(self):
        self.do(field.bring_in, self._entry(status="out").pk)

    def come_late(self):
        entry = self.add(next(self.fresh_names))
        self.do(seats.seat_at, entry.pk, self._open_table().pk)

    def move(self):
        self.do(seats.seat_at, self._entry(status="in").pk, self._open_table().pk)

    def substitute(self):
        name = self._entry().name if self.rng.random() < 0.3 else next(self.fresh_names)
        self.club.memberships.get_or_create(user=someone(name), defaults={"role": "member"})
        self.do(field.substitute, self._entry(status="in").pk, name)

    def end_table(self):
        self.do(results.end_table, self._open_table().pk)

    def correct(self):
        result = self._result()
        self._enter(result.table, result.number, result)

    def undo(self):
        last = self._result().table.results.last()
        self.do(results.undo, last.table_id, last.number, last.pk)

    def penalise(self):
        self.do(results.penalise, self._entry().pk, self.rng.choice([1, 30]), "Talking")

    def mark(self):
        self._entry(user__isnull=False).user.sanctions.create(kind=SanctionKind.CHEAT)
        cheats.follow_marks()

    def lift(self):
        Sanction.objects.update(lifted_at=timezone.now())
        cheats.follow_marks()

    def take_back(self):
        self.do(control.take_back_round, self._pick(filter(None, [latest_round(self.event)])).pk)

    def change_length(self):
        self.do(control.edit, {"round_count": self.rng.randint(1, 3)})

    def stop(self):
        if self.rng.random() < 0.3:
            self.do(control.cancel)
            return
        while round_in_play(self.event):
            self.end_table()
        self.do(control.finish)
