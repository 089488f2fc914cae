"""Games played at a live table, with all that its one person was sent, for the device to match."""

from itertools import product
from random import Random

from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS
from games import engine
from games.display.sentences import sentences
from games.engine import Action, Move, Phase, Setup
from games.engine.cards import PACK, in_pack_order
from games.engine.record import Record, record_to_json
from games.errors import RefusedError
from games.live import pacing, play
from games.live.changes import changing_table
from games.live.table import read_table
from games.live.updates import sight_for
from games.models import Cause, Room
from games.rooms import membership, opening
from games.tableview import narration
from tests.support.games import EVERY_RULES, random_move

NAMES = ("Asha", "O'Neil <b>&", "Muhammad Abdullah", "عائشہ", "ਗੁਰਪ੍ਰੀਤ ਕੌਰ ਢਿੱਲੋਂ ਸੰਧੂ", "ßéa")
_MOST_MOVES = 30


def varied_games(tries):
    """Of many short games, those that show the reader something that no earlier one did."""
    seen = set()
    for seed in range(tries):
        record, features = _short_game(Random(seed))
        if not features <= seen:
            seen |= features
            yield record


def _short_game(rng):
    rules, players = rng.choice(EVERY_RULES), rng.choice([3, 3, 3, 3, 4, 4, 5, 6, 7, 8])
    if is_whole := rng.random() < 0.3:
        setup = engine.deal(rules, players, 0, rng)
    else:
        pack = rng.sample(PACK[: rng.choice([26, 52])], 2 * players)
        hands = (pack[2 * seat :][: rng.randint(1, 2)] for seat in range(players))
        setup = Setup(rules, tuple(map(in_pack_order, hands)), rng.randrange(players))
    state, moves = engine.start(setup), []
    features = {players, *((name, getattr(rules, name)) for name in engine.OPTIONS)}
    while not state.outcome and len(moves) < (players if is_whole else _MOST_MOVES):
        if (move := random_move(state, rng)).action is Action.DROP and move.seat:
            continue
        moves.append(move)
        state, events = engine.apply(state, move)
        features |= {(event.kind, event.seat == 0, event.other == 0) for event in events}
        if state.turn == 0:
            why_not = engine.view_for(state, 0).why_not_playable
            features.add((state.phase, why_not, state.first_trick, rules.shoot_out))
    if over := state.outcome:
        features.add((over.ending, over.bhaabi == 0, rules.power, events[0].seat == 0))
    return Record(setup, tuple(moves)), features


class LiveTwin:
    """`script` is for `device_table.js`, and `answers` are what it must give."""

    def __init__(self, sent, language, number, setup=None, slug=""):
        rng = Random(number)
        tastes = product(["suit", "rank"], ["tochoo", "thulla"], ["bhaabi", "loser"])
        chosen = zip(["hand_sort", "tochoo_word", "loser_word"], rng.choice([*tastes]), strict=True)
        self.user = User.objects.create(
            username=f"twin{number}",
            is_guest=True,
            nickname=rng.choice(NAMES),
            language=language,
            **dict(chosen),
        )
        self.sent, self.page = sent, {}
        self.room = opening.open_lesson(slug, self.user) if slug else self._open(setup, rng)
        game = self.table.deal.game
        customs = {name: getattr(game, name) for name in ("is_anticlockwise", "loser_word")}
        self.script = {
            "reader": {
                "name": self.user.name,
                "settings": {name: getattr(self.user, name) for name in PREFERENCE_FIELDS},
            },
            "record": record_to_json(game.record()),
            "game": {"dealer": game.dealer, "level": "steady", **customs},
            "slug": slug,
            "moves": [],
        }
        self.answers = [{**self._news(), "told": None}]

    def _open(self, setup, rng):
        room = Room(
            kind_name="practice",
            name=opening.AGAINST_BOTS,
            has_default_name=True,
            seats=len(setup.hands),
            turn_seconds=0,
            is_anticlockwise=rng.random() < 0.5,
            loser_word=rng.choice(["bhaabi", "loser"]),
            **{name: getattr(setup.rules, name) for name in engine.OPTIONS},
        )
        with opening.new_table(room) as table:
            membership.add_person(table, self.user)
            while len(table.lineup) < room.seats:
                membership.add_bot(table, "steady")
            play.begin_game(table, table.lineup, setup, rng.randrange(room.seats))
        return room

    @property
    def table(self):
        return read_table(self.room.pk)

    def make(self, move):
        """As the server does for a bot, a draw, or someone who has left."""
        with changing_table(self.room.pk, by_a_move=True) as table:
            play.make_move(
                table, move, Cause.LEAVING if move.action is Action.DROP else Cause.CHOICE
            )
        self._note(record_to_json(Record(table.deal.game.record().setup, (move,)))["moves"][0])

    def ask(self, what, late_by=0):
        """As the person's page does: a card, or the name of an action."""
        game = self.table.deal.game
        action, cards = (what, ()) if what.islower() else ("play", (what,))
        message = {"do": action, "card": "".join(cards), "seq": game.seq - late_by}
        try:
            if action == "cancel_take":
                play.cancel_take(self.room.pk, self.user.pk)
            else:
                seen = (game.key, message["seq"])
                play.submit_move(self.room.pk, self.user.pk, *seen, Action(action), cards)
        except RefusedError as refusal:
            self.script["moves"].append(message)
            self.answers.append({"refused": str(refusal)})
        else:
            self._note(message)

    def follow(self, moves):
        for move in moves:
            if move.seat or move.action in (Action.DRAW, Action.DROP):
                self.make(move)
            else:
                self.ask(move.card if move.cards else move.action.value)
        return self

    def act_out(self, script):
        """Steps such as "1 QH, 0 take, 0 take late"."""
        for seat, what, *late in map(str.split, script.split(",")):
            if seat == "0":
                self.ask(what, len(late))
            else:
                self.make(Move(int(seat), Action.PLAY, (what,)))
        return self

    def play_anyhow(self, rng):
        while not (state := self.table.deal.state).outcome:
            move = random_move(state, rng)
            if state.phase is not Phase.PLAY or move.action in (Action.PLAY, Action.ASK):
                self.follow([move] * (move.action is not Action.DROP))
        return self

    def _note(self, move):
        table = self.table
        summary = narration.summary(sight_for(table, table.member(self.user.pk)))
        more = {"summary": [(sentences(summary), 1)], "moves_for": pacing.server_seat(table.deal)}
        self.script["moves"].append(move)
        self.answers.append(self._news() | more)

    def _news(self):
        messages = [message for _name, message in self.sent]
        self.sent.clear()
        update = [each["update"] for each in messages if "update" in each][-1]
        asides = [each["content"] for each in messages if "update" not in each]
        self.page = self.page | update["html"]
        return {
            **{key: update.get(key) for key in ("seq", "say", "cues", "hold", "latest")},
            "html": self.page,
            "told": [each.get("notice") or each["news"][0] for each in asides],
        }
