"""Rooms and games for tests that call the services in their own process."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.bots import POLICIES, choose_move
from games.engine import Action, Phase, Setup, random_draw, view_for
from games.live import overdue, play, remembered
from games.live.changes import changing_table
from games.live.table import read_table
from games.live.updates import summary_for
from games.models import Cause, Game, Pulse, Room, Ticket
from games.models.queue import STANDARD_SECONDS
from games.ranked import matchmaking, queue
from games.rooms import hosting, membership, opening, presence
from games.sockets import messages
from tests.support.client import PASSWORD
from tests.support.games import cards


def person(name):
    return User.objects.create_user(name, f"{name.encode().hex()}@example.org", PASSWORD)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


class Party:
    """A room with people in it. The first is the host, and seats follow their order."""

    def __init__(self, names="Asha Bilal Chand", bots=0, **settings):
        self.users = [User.objects.filter(username=n).first() or person(n) for n in names.split()]
        self.room = opening.open_room(Room(**settings), self.users[0])
        self.id, self.host = self.room.pk, self.users[0].pk
        for user in self.users[1:]:
            membership.join(self.id, user)
        for _ in range(bots):
            hosting.add_bot(self.id, self.host, "baseline")

    @classmethod
    def in_room(cls, room):
        """The people of a room that the site opened itself, in their seats' order."""
        party = cls.__new__(cls)
        party.room, party.id = room, room.pk
        party.users = [member.user for member in room.members.all()]
        return party

    def arrive(self, name, **options):
        self.users.append(person(name))
        membership.join(self.id, self.users[-1], **options)
        return self.users[-1]

    def start(self):
        hosting.start_game(self.id, self.host)
        return self

    def deal(self, *hands, leader=0):
        with changing_table(self.id) as table:
            setup = Setup(table.room.rules, tuple(map(cards, hands)), leader)
            play.begin_game(table, table.lineup, setup, dealer=0)
        return self

    @property
    def table(self):
        return read_table(self.id)

    @property
    def game(self):
        return Game.objects.filter(room=self.room).latest("id")

    @property
    def state(self):
        return self.table.deal.state

    def member(self, index):
        return self.room.members.get(user=self.users[index])

    def move(self, script, seq=None):
        """Moves such as "0 QH, 1 ask", each by the user of that number."""
        for index, what in (step.split() for step in script.split(",")):
            action, shown = (Action(what), ()) if what.islower() else (Action.PLAY, cards(what))
            game = self.game
            seen = game.seq if seq is None else seq
            play.submit_move(self.id, self.users[int(index)].pk, game.key, seen, action, shown)

    def send(self, index, do):
        """What a button under the hand sends."""
        messages.perform({"do": do}, self.id, self.users[index].pk)

    def go_offline(self, *indexes):
        with changing_table(self.id):
            self.room.members.filter(user__in=[self.users[i] for i in indexes]).update(online=False)

    def buttons_of(self, index):
        return re.findall(r'data-do="(\w+)"', self.put_to(index))

    def put_to(self, index):
        """The markup of all that a member is asked, and may do besides playing a card."""
        html = self.seen_by(index)["html"]
        return html["question"] + html["actions"] + html["onlooker"]

    def seen_by(self, index):
        table = self.table
        return summary_for(table, table.member(self.users[index].pk))

    def let_the_server_move(self):
        while (game := self.game).wake_at:
            overdue.make_due_move(game.pk, game.seq)

    def run_out_of_time(self):
        Game.objects.filter(pk=self.game.pk).update(deadline=timezone.now() - timedelta(seconds=1))
        remembered.take(self.id)  # It still has the old deadline.
        site_is_up()
        overdue.enforce_deadline(self.id)

    def finish(self):
        """The quick way: the rest is stored under one lock, and only the end is told."""
        with changing_table(self.id) as table:
            if deal := table.running:
                while not deal.state.outcome:
                    table.steps.clear()
                    play._append(table, deal, _any_move(deal), Cause.CHOICE)
                    play._follow_through(table, deal)
                play._store(table, deal)
        return self

    def play_to_the_end(self):
        """Each move by the path that a person's or a bot's takes."""
        while True:
            self.let_the_server_move()
            deal = self.table.deal
            if deal.state.outcome:
                return self
            seat, game = deal.state.turn, deal.game
            playable = view_for(deal.state, seat).playable
            card = playable[game.seq % len(playable)]
            user_id = deal.players[seat].user_id
            play.submit_move(self.id, user_id, game.key, game.seq, Action.PLAY, (card,))


def _any_move(deal):
    state = deal.state
    if state.phase is Phase.DRAW:
        return random_draw(state)
    return choose_move(POLICIES["baseline"], view_for(state, state.turn), (), None)


def ranked_game(users, *, reached=True):
    """Four people through the queue to a dealt game, however far apart their ratings."""
    for user in users:
        queue.join(user, STANDARD_SECONDS)
    Ticket.objects.update(joined_at=timezone.now() - timedelta(minutes=10))
    matchmaking.sweep()
    for user in users:
        queue.confirm(user)
    party = Party.in_room(queue.current_ranked_room(users[0]))
    for user in users if reached else ():
        presence.arrive(party.id, user.pk)
    return party


def end_by_leaving(party, seats):
    """The quick way to a chosen result: these seats leave, and each drops on its turn."""
    for seat in seats:
        membership.leave(party.id, party.users[seat].pk)
    return party.finish()


def site_is_up():
    """As if the web process and the sweep had been beating all along."""
    for source in Pulse.Source:
        Pulse.objects.update_or_create(source=source, defaults={"at": timezone.now()})
