"""A replay's frame with the coach's part in it: at a turn, or along a better line."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.coach.lessons import Lesson, lesson_after, lesson_before
from games.coach.report import Judged, judged_turns
from games.display.cards import card_name
from games.display.fragments import drawn
from games.engine import Card
from games.errors import RefusedError
from games.replays.frames import Frame, Viewing
from games.replays.practice import may_play_on
from games.tableview.narration import ESSENTIAL


def coached_seat(viewing: Viewing) -> int:
    return viewing.from_seat or 0


class Coaching:
    """The review of the seat on view. Until it is ready, frames are the replay's own."""

    def __init__(self, viewing: Viewing) -> None:
        self.viewing = viewing
        review = viewing.game.reviews.filter(seat=coached_seat(viewing)).first()
        self.turns = {each.turn.move: each for each in judged_turns(review)} if review else {}
        self.mistakes = [move for move, each in self.turns.items() if each.is_mistake]

    def frame(
        self, move: int, coming_from: int | None, tried: Sequence[Card], *, tell: bool
    ) -> Frame:
        lesson = None
        if ahead := self.turns.get(move + 1):
            # Its reasons may rest only on what the seat saw, whatever the reader has on show.
            sight = replace(self.viewing.sight(move), view=ahead.turn.view)
            lesson = lesson_before(ahead, sight, tried, tell=tell)
        elif move in self.mistakes:
            lesson = lesson_after(self.turns[move])
        frame = self.viewing.frame(move, coming_from, lesson.marks if lesson else None)
        frame["html"]["lesson"] = self._drawn(lesson)
        if lesson and lesson.stage != "risks":
            # A try leaves the table as it was.
            before = [] if coming_from == move else frame["say"]
            frame["say"] = [*before, (" ".join(lesson.says), ESSENTIAL)]
        return frame

    def imagining(self, at: int | None, card: Card) -> Viewing:
        """The game as it could have gone, with `card` as move number `at`."""
        judged: Judged | None = self.turns.get(at or 0)
        if not (judged and card in judged.judgement.lines):
            raise RefusedError(_("The coach has not played that card out."))
        timeline = self.viewing.timeline.branch(judged.turn.move - 1, judged.judgement.lines[card])
        return replace(self.viewing, timeline=timeline)

    def line_frame(self, imagined: Viewing, at: int, move: int, coming_from: int | None) -> Frame:
        timeline = imagined.timeline
        warning = _(
            "This is not what happened. It is one way that it could go after the %(card)s, "
            "with a bot playing each of the real hands."
        ) % {"card": card_name(timeline.record.moves[at - 1].card)}
        ending = _("The line stops here. Other play could end differently.")
        is_first, is_last = coming_from is None or coming_from < at, move == timeline.length
        frame = imagined.frame(move, coming_from)
        frame["html"]["lesson"] = self._drawn(Lesson("line", at, [warning, *[ending] * is_last]))
        frame["say"] = [
            *[(warning, ESSENTIAL)] * is_first,
            *frame["say"],
            *[(ending, ESSENTIAL)] * is_last,
        ]
        return frame

    def _drawn(self, lesson: Lesson | None) -> SafeString:
        if not lesson:
            return drawn("replays/lesson", {})
        number = self.mistakes.index(lesson.move) + 1 if lesson.move in self.mistakes else 0
        values = {
            "stage": lesson.stage,
            "move": lesson.move,
            "says": lesson.says,
            "note": lesson.note,
            "line": lesson.line,
            "number": number,
            "total": len(self.mistakes),
            "may_play_on": may_play_on(self.viewing.game),
        }
        return drawn("replays/lesson", values)
