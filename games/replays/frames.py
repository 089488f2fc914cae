"""A replay at one move, drawn and told by the live table's own code."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from games.display import felt
from games.display.cards import card_name, hand_in_words
from games.display.customs import manner_for, words_of
from games.display.fragments import Fragments, drawn
from games.display.knowledge import knowledge_panel
from games.display.names import name_at, name_or_you
from games.display.sentences import sentences, spoken
from games.engine import Card, Happened, view_for
from games.engine.cards import Cards
from games.live.table import Deal
from games.models import Game
from games.replays.timeline import Timeline
from games.tableview import narration
from games.tableview.hand import sorted_hand
from games.tableview.sight import Manner, Sight, Sitter
from games.tableview.whole import table_view

_MARKS = {Happened.TOCHOO: "tochoo", Happened.DREW: "draw", Happened.GOT_AWAY: "escape"}


class Frame(TypedDict):
    move: int
    html: dict[str, SafeString]
    say: list[tuple[str, int]]
    cues: list[str]
    still_in: tuple[int, ...]
    # The move itself, in words.
    told: str


class CardMark(TypedDict):
    """What the coach puts on a card that could be played. `risk` is in percent."""

    risk: int | None
    was_played: bool
    is_good: bool
    may_try: bool


class ListedMove(NamedTuple):
    number: int
    text: str
    # Each is a kind and its label.
    marks: list[tuple[str, str]]
    ends_trick: bool


@dataclass(frozen=True, slots=True)
class Viewing:
    """One person watching one game, as `seat` saw it or, if that is None, with all hands open."""

    game: Game
    timeline: Timeline
    viewer: User
    own_seat: int | None
    seat: int | None

    @property
    def sitters(self) -> tuple[Sitter, ...]:
        return tuple(Sitter(p.shown_name, p.is_bot) for p in self.game.players.all())

    @property
    def from_seat(self) -> int | None:
        """The seat that is drawn nearest to the viewer."""
        return self.own_seat if self.seat is None else self.seat

    @property
    def manner(self) -> Manner:
        return manner_for(self.viewer, self.game, self.game.room)

    def as_seat(self, seat: int) -> "Viewing":
        return replace(self, seat=seat)

    def sight(self, move: int) -> Sight:
        from_seat = self.from_seat
        counts = self.seat is None or self.game.show_counts
        view = view_for(self.timeline.states[move], from_seat, show_counts=counts)
        is_own, drops = from_seat == self.own_seat, Deal.of(self.game).drops if view.outcome else {}
        # On a line of the coach's, someone who dropped out of the real game may play on.
        drops = {seat: why for seat, why in drops.items() if seat in view.dropped}
        return Sight(view, self.sitters, self.game.dealer, self.manner, is_own, drops)

    def frame(
        self,
        move: int,
        coming_from: int | None = None,
        marks: Mapping[Card, CardMark] | None = None,
    ) -> Frame:
        sight, state = self.sight(move), self.timeline.states[move]
        html = felt.table_fragments(table_view(sight)) | self._knowledge(sight, move)
        html["hands"], told = self._hands(sight, move, marks or {}), self._told(sight, move)
        # A move or a trick forward is told as it happened; any other jump says where it landed.
        if coming_from is not None and 0 < move - coming_from <= 2 * sight.view.players:
            steps = self.timeline.steps[coming_from:move]
            say, cues = spoken(narration.narrate(sight, steps)), narration.cues_of(steps)
        else:
            where = _("Move %(move)d of %(total)d.") % {"move": move, "total": self.timeline.length}
            standing = sentences(narration.finish(sight) or narration.summary(sight))
            text = " ".join([where, told, standing])
            say, cues = [(text, narration.ESSENTIAL)], []
        still_in = () if state.outcome else state.still_in
        return {
            "move": move,
            "html": html,
            "say": say,
            "cues": cues,
            "still_in": still_in,
            "told": told,
        }

    def listed_moves(self) -> Iterator[ListedMove]:
        sight, trick_ends = self.sight(0), set(self.timeline.trick_ends)
        labels = {"tochoo": words_of(sight.manner).tochoo, "draw": _("draw"), "escape": _("escape")}
        for number, step in enumerate(self.timeline.steps, start=1):
            marks = dict.fromkeys(_MARKS[e.kind] for e in step.events if e.kind in _MARKS)
            text = self._told(sight, number)
            yield ListedMove(number, text, [(m, labels[m]) for m in marks], number in trick_ends)

    def _told(self, sight: Sight, move: int) -> str:
        lines = narration.lines_of_step(sight, self.timeline.steps[move - 1]) if move else ()
        return " ".join(sentences(line["says"]) for line in lines)

    def _knowledge(self, sight: Sight, move: int) -> Fragments:
        """Open hands show the reader counts that the seat may never have had."""
        seat = self.from_seat
        view = view_for(self.timeline.states[move], seat, show_counts=self.game.show_counts)
        is_own = seat is not None and seat == self.own_seat
        whose = {"is_own": is_own, "name": "" if seat is None or is_own else name_at(sight, seat)}
        return {
            "known-heading": drawn("replays/known_heading", whose),
            "knowledge": knowledge_panel(replace(sight, view=view), self.timeline.history(move)),
        }

    def _hands(self, sight: Sight, move: int, marks: Mapping[Card, CardMark]) -> SafeString:
        state, players = self.timeline.states[move], sight.view.players
        first = sight.view.seat or 0
        if self.seat is None:
            seats = [(first + step) % players for step in range(players)]
            shown = [(seat, state.hands[seat]) for seat in seats]
        else:
            shown = [(self.seat, sight.view.hand)]
        hands = [_hand(sight, seat, hand, marks) for seat, hand in shown]
        return drawn("replays/hands", {"hands": hands, "open": self.seat is None})


def _hand(
    sight: Sight, seat: int, hand: Cards, marks: Mapping[Card, CardMark]
) -> dict[str, object]:
    cards = [(card, marks.get(card)) for card in sorted_hand(hand, sight.manner.hand_sort)]
    risks = (
        _("%(card)s: %(risk)d%% risk.") % {"card": card_name(card), "risk": mark["risk"]}
        for card, mark in cards
        if mark and mark["risk"] is not None
    )
    return {
        "name": name_or_you(sight.named(seat)),
        "cards": cards,
        "in_words": " ".join([hand_in_words(hand), *risks]),
        "is_judged": any(mark for _card, mark in cards),
    }
