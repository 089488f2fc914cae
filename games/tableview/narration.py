"""What is said of a game: for the live region, built-in speech and the list of moves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from games.engine import Event, Happened, Phase
from games.tableview.happenings import happening, happening_by_a_bot
from games.tableview.messages import Message, about, message
from games.tableview.prompt import prompt_of, whose_turn
from games.tableview.result import verdict
from games.tableview.sight import Sight

# The values of a reader's setting "How much is said".
ESSENTIAL, KEY_MOMENTS, EVERYTHING = 1, 2, 3
# Everyone hears this, and before any lines that their speech has yet to reach.
YOUR_TURN = 0
# Only for the list of moves.
NEVER_SPOKEN = EVERYTHING + 1


class Step(NamedTuple):
    """What the table saw of one move. `cause` is why it was made, as it is stored."""

    events: tuple[Event, ...]
    cause: str = "choice"

    @property
    def timed_out(self) -> bool:
        return self.cause == "timeout"

    @property
    def was_made_for_them(self) -> bool:
        """By a bot or the clock, and not by the seat's player."""
        return self.timed_out or self.cause == "stand_in"


class Line(TypedDict):
    """It is spoken to those who chose at least this much `detail`."""

    says: list[Message]
    detail: int


_ROUTINE = (Happened.LED, Happened.PLAYED, Happened.WON_TRICK)
_CONCERNS_BOTH = (Happened.OFFERED, Happened.DECLINED, Happened.OFFER_LAPSED, Happened.LOST)
_EXITS = (Happened.GOT_AWAY, Happened.DROPPED, Happened.LOST)
_CUES = {
    Happened.LED: "card",
    Happened.PLAYED: "card",
    Happened.TOCHOO: "tochoo",
    Happened.GOT_AWAY: "away",
    Happened.LOST: "end",
}


def narrate(sight: Sight, steps: Iterable[Step], *, dealt: bool = False) -> list[Line]:
    """One line for each event, in order, and then what is to happen next."""
    lines = [_line(message("dealt"), *_hand_size(sight))] if dealt else []
    turn_passed = dealt
    for step in steps:
        lines += lines_of_step(sight, step)
        turn_passed |= step.events[0].kind not in (Happened.OFFERED, Happened.DECLINED)
    if turn_passed:
        lines += _what_next(sight)
    return lines


def until_out(sight: Sight, steps: Sequence[Step]) -> tuple[list[Line], list[str]]:
    """Lines and cues that fall silent once the reader is out, so that a coach has the last word."""
    exits = (
        number
        for number, step in enumerate(steps, 1)
        if any(event.kind in _EXITS and event.seat == sight.me for event in step.events)
    )
    heard = next(exits, 0)
    lines = [line for step in steps[:heard] for line in lines_of_step(sight, step)]
    return [*lines, *only_listed(sight, steps[heard:])], cues_of(steps[:heard])


def only_listed(sight: Sight, steps: Iterable[Step]) -> list[Line]:
    lines = (line for step in steps for line in lines_of_step(sight, step))
    return [_line(*line["says"], detail=NEVER_SPOKEN) for line in lines]


def cues_of(steps: Iterable[Step]) -> list[str]:
    """The names of the sounds to play, from `static/js/sounds.js`."""
    kinds = (event.kind for step in steps for event in step.events)
    return list(dict.fromkeys(_CUES[kind] for kind in kinds if kind in _CUES))


def lines_of_step(sight: Sight, step: Step) -> Iterator[Line]:
    me, by_a_bot = sight.me, step.was_made_for_them
    if step.timed_out:
        seat = step.events[0].seat
        detail = ESSENTIAL if seat == me else KEY_MOMENTS
        yield _line(about(sight, seat, "timed_out"), detail=detail)
    worded = happening_by_a_bot if by_a_bot else happening
    for event in step.events:
        mine = me is not None and me in (event.seat, event.other)
        if event.kind in _ROUTINE and not (mine and by_a_bot):
            detail = EVERYTHING
        else:
            detail = ESSENTIAL if mine or event.kind in _CONCERNS_BOTH else KEY_MOMENTS
        yield _line(worded(sight, event), detail=detail)


def summary(sight: Sight) -> list[Message]:
    """Where things stand, for someone who has just arrived or come back."""
    view = sight.view
    parts = _hand_size(sight) if sight.is_own else []
    if view.trick:
        plays = [message("trick.play", name=sight.named(by), card=card) for by, card in view.trick]
        parts.append(message("trick.on_table", plays=plays))
    if view.offer_from is not None:
        parts.append(happening(sight, Event(Happened.OFFERED, view.offer_from)))
    return [*parts, whose_turn(sight), *verdict(sight)]


def finish(sight: Sight) -> list[Message]:
    """Who lost and why, and then everyone's place. Empty until the game is over."""
    if not (outcome := sight.view.outcome):
        return []
    return [*verdict(sight), message("result.order", names=list(map(sight.named, outcome.order)))]


def _line(*says: Message, detail: int = ESSENTIAL) -> Line:
    return {"says": list(says), "detail": detail}


def _what_next(sight: Sight) -> Iterator[Line]:
    view = sight.view
    if view.outcome:
        yield _line(*finish(sight))
    elif view.phase is Phase.DRAW:
        return
    elif prompt_of(sight)["is_mine"]:
        yield _line(whose_turn(sight), detail=YOUR_TURN)
    elif view.turn == sight.me or sight.halt or sight.sitters[view.turn].is_on_the_way:
        yield _line(whose_turn(sight))
    elif sight.sitters[view.turn].has_stand_in:
        return
    # A bot follows within a second, so its card would be heard before its turn was.
    elif not (view.trick and sight.sitters[view.turn].is_bot):
        yield _line(whose_turn(sight), detail=EVERYTHING)


def _hand_size(sight: Sight) -> list[Message]:
    return [message("hand.size", count=len(sight.view.hand))] if sight.view.hand else []
