"""Whose turn it is, and what they have to do."""

from typing import TypedDict

from games.engine import Event, Happened, Phase, Refusal
from games.engine.cards import suit_of
from games.tableview.happenings import fate_of_trick, happening
from games.tableview.messages import Message, about, message
from games.tableview.sight import Sight


class Prompt(TypedDict):
    says: list[Message]
    # Who is winning the trick or what became of it, or that the reader has been nudged.
    before: Message | None
    # The place of the seat to move, or "".
    turn: str
    is_mine: bool


def prompt_of(sight: Sight) -> Prompt:
    view = sight.view
    return {
        "says": [whose_turn(sight)],
        "before": _before(sight),
        "turn": "" if view.outcome else sight.place(view.turn),
        "is_mine": view.is_playing and view.turn == sight.me and _is_their_own(sight),
    }


def _before(sight: Sight) -> Message | None:
    view = sight.view
    if sight.is_nudged and view.turn == sight.me:
        return message("nudged")
    if winning := view.winning:
        return about(sight, winning.seat, "winning.safe" if view.first_trick else "winning")
    return fate_of_trick(sight, view.last_trick) if view.last_trick else None


def whose_turn(sight: Sight) -> Message:
    view = sight.view
    if view.outcome:
        return happening(sight, Event(Happened.LOST, view.outcome.bhaabi))
    if sight.halt:
        return message(f"halt.{sight.halt}")
    if view.phase is Phase.DRAW:
        return happening(sight, Event(Happened.HAS_POWER, view.turn))
    if sight.sitters[view.turn].has_stand_in:
        return about(sight, view.turn, "stand_in.turn")
    if sight.sitters[view.turn].is_on_the_way:
        return message("their_turn.arrive", name=sight.named(view.turn))
    if view.turn == sight.me:
        return _my_turn(sight)
    task = "answer" if view.phase is Phase.ANSWER else "play" if view.trick else "lead"
    return message(f"their_turn.{task}", name=sight.named(view.turn))


def _is_their_own(sight: Sight) -> bool:
    return not (sight.halt or sight.sitters[sight.view.turn].has_stand_in)


def _my_turn(sight: Sight) -> Message:
    view = sight.view
    if view.phase is Phase.ANSWER:
        return message("your_turn.answer")
    if not view.trick:
        last_two = len(view.others_in) == 1
        if view.phase is Phase.LEAD_DRAWN and view.rules.shoot_out and last_two:
            word = sight.manner.tochoo_word
            return message("your_turn.shoot_out", card=view.playable[0], tochoo=word)
        if len(view.playable) == 1:
            return message("your_turn.lead_card", card=view.playable[0])
        return message("your_turn.lead")
    led = suit_of(view.trick[0].card)
    if all(suit_of(card) == led for card in view.playable):
        return message("your_turn.follow", suit=led)
    if view.why_not_playable is Refusal.FIRST_TRICK_HIGHEST:
        return message("your_turn.highest", suit=led)
    if view.first_trick:
        return message("your_turn.play")
    return message("your_turn.tochoo", suit=led, tochoo=sight.manner.tochoo_word)
