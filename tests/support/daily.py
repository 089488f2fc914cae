"""Days with short hands, and people who play them through the site's pages."""

from random import Random

from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.players import GUEST_SESSION_KEY
from games.bots.daily import picking, replies
from games.daily import deals, entering, strongest
from games.engine import Action, Setup, view_for
from games.engine.record import record_from_json
from games.engine.rules import USUAL_RULES
from games.live import overdue, play
from games.live.changes import changing_table
from games.live.table import read_table
from games.models import DailyHand, Game
from games.models.daily import HANDS_A_DAY, today
from games.rooms import membership
from tests.support.client import unique
from tests.support.events import someone
from tests.support.games import cards
from tests.support.tables import person, signed_in

# The player leads their one card, and gets away.
SHORT = Setup(USUAL_RULES, tuple(map(cards, ["2H", "5H", "6H 3C", "7H 4C"])), leader=0)


def short_day(day=None):
    found = picking.Candidate(SHORT, "secret-seed")
    return [deals.store(day or today(), n, found) for n in range(1, HANDS_A_DAY + 1)]


def whole_hand(number=1):
    return deals.store(today(), number, picking.Candidate.dealt(Random(number)))


def let_a_bot_try(bot="steady"):
    for hand in DailyHand.objects.filter(bots_game=None):
        record = replies.played_by(bot, record_from_json(hand.setup).setup, hand.seed)
        strongest.store(hand, bot, record)


def ready_a_short_day():
    """For a running site."""
    DailyHand.objects.filter(day=today(), games=None).delete()
    short_day()
    let_a_bot_try()


class Entrant:
    """A browser. With no name it is a visitor's."""

    def __init__(self, name="", client=None):
        self.client = client or (signed_in(person(name)) if name else Client())

    @property
    def user(self):
        session = self.client.session
        return User.objects.get(pk=session.get("_auth_user_id") or session[GUEST_SESSION_KEY])

    @property
    def game(self):
        return Game.objects.filter(daily_entry__user=self.user).latest("pk")

    def page(self, day=None):
        return self.client.get(reverse("daily_day", args=[day]) if day else reverse("daily"))

    def press_play(self, day=None, **posted):
        return self.client.post(reverse("daily_play", args=[day or today()]), posted)

    def move(self, action, *played):
        game = self.game
        play.submit_move(game.room_id, self.user.pk, game.key, game.seq, action, played)

    def play_on(self, choose, server=overdue.make_due_move):
        game, user_id = self.game, self.user.pk
        while not (deal := read_table(game.room_id).deal).state.outcome:
            if deal.game.wake_at:
                server(game.pk, deal.game.seq)
            else:
                card = choose(view_for(deal.state, 0).playable)
                play.submit_move(
                    game.room_id, user_id, game.key, deal.game.seq, Action.PLAY, (card,)
                )

    def give_up(self):
        self.client.post(reverse("room_leave", args=[self.game.room.code]), follow=True)

    def play(self, results, day=None, **posted):
        """A letter for each hand: A to get away, and L to lose by leaving."""
        for result in results:
            self.press_play(day, **posted)
            if result == "A":
                self.play_on(lambda playable: playable[-1], play_out)
            else:
                self.give_up()
        return self


def play_out(game_id, seq):
    with changing_table(Game.objects.get(pk=game_id).room_id) as table:
        overdue.play_out(table)


def others_finish(*lines):
    """For a running site: accounts that have played today's short hands."""
    for results in lines:
        user = someone(unique("Player"))
        for result in results:
            room = entering.next_table(user, today())
            if result == "A":
                play.submit_move(room.pk, user.pk, room.games.get().key, 0, Action.PLAY, ("2H",))
                play_out(room.games.get().pk, 1)
            else:
                membership.leave(room.pk, user.pk)
        entering.catch_up(user)
