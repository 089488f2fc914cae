"""What the viewer may do besides playing a card. One thing is put to them at a time."""

from typing import NamedTuple, TypedDict

from games.engine import Action, TakeCards
from games.tableview.delays import NO_DELAYS, Delays, Remedy, remedies_of
from games.tableview.messages import Message, message
from games.tableview.sight import Sight


class Circumstances(NamedTuple):
    """What the room knows of the viewer, and the engine does not."""

    take_queued: bool = False
    may_have_hints: bool = False
    may_skip: bool = False
    # They are watching a game, and have a seat in the next.
    dealt_in_next: bool = False
    # Where they stand, if they want a seat that the next game does not have for them.
    wait: tuple[Message, ...] = ()
    delays: Delays = NO_DELAYS


class Choice(TypedDict):
    kind: str
    text: Message | None
    # What each button sends as `do`.
    commands: list[str]
    # The next seat still in, whom the choice is about.
    neighbour: int | None


class Actions(TypedDict):
    choice: Choice | None
    hints: bool
    remedies: list[Remedy]
    # Written where the hand would be: why the reader holds no cards in a running game.
    standing: list[Message]
    # They were not dealt into this game.
    is_spectator: bool


def actions_of(sight: Sight | None, circumstances: Circumstances) -> Actions:
    choice, hints = None, False
    if not sight or not sight.view.is_playing:
        choice = _choice("skip", None, "skip") if circumstances.may_skip else None
    elif (sitter := sight.sitters[sight.view.seat or 0]).leaving:
        choice = _choice("leaving", message("choice.leaving"))
    elif sitter.has_stand_in:
        choice = _choice("stand_in", message("choice.stand_in"), "take_back")
    elif not sight.halt:
        choice, hints = _for_a_player(sight, circumstances), circumstances.may_have_hints
    remedies = remedies_of(sight, circumstances.delays) if sight else []
    return {
        "choice": choice,
        "hints": hints,
        "remedies": remedies,
        "standing": _standing(sight, circumstances) if sight and not sight.view.outcome else [],
        "is_spectator": sight is not None and sight.me is None,
    }


def _choice(
    kind: str, text: Message | None, *commands: str, neighbour: int | None = None
) -> Choice:
    return {
        "kind": kind,
        "text": text,
        "commands": list(map(str, commands)),
        "neighbour": neighbour,
    }


def _standing(sight: Sight, circumstances: Circumstances) -> list[Message]:
    if sight.me in sight.view.away:
        return [message("result.you_got_away"), *circumstances.wait]
    if sight.me in sight.view.dropped:
        return [message("standing.dropped"), *circumstances.wait]
    if sight.me is not None:
        return []
    if circumstances.dealt_in_next:
        return [message("choice.dealt_in_next")]
    return [message("standing.watching"), *circumstances.wait]


def _for_a_player(sight: Sight, circumstances: Circumstances) -> Choice | None:
    view, loser = sight.view, sight.manner.loser_word
    seat = view.others_in[0]
    neighbour = sight.named(seat)
    if Action.GIVE in view.actions:
        text = message("choice.asked", asked_by=sight.named(view.leader))
        return _choice("asked", text, Action.GIVE, Action.REFUSE)
    if Action.ACCEPT in view.actions:
        text = message("choice.offered", neighbour=neighbour, bhaabi=loser)
        return _choice("offered", text, Action.ACCEPT, Action.DECLINE, neighbour=seat)
    if circumstances.take_queued:
        text = message("choice.queued", neighbour=neighbour)
        return _choice("queued", text, "cancel_take", neighbour=seat)
    # A free take may be pressed during a trick, and is then carried out as it ends.
    may_take = view.rules.take_cards is TakeCards.FREE and len(view.others_in) > 1
    if may_take or Action.ASK in view.actions:
        text = message("choice.take", neighbour=neighbour)
        return _choice("take", text, Action.TAKE if may_take else Action.ASK, neighbour=seat)
    if Action.OFFER in view.actions:
        text = message("choice.surrender", neighbour=neighbour, bhaabi=loser)
        return _choice("surrender", text, Action.OFFER, neighbour=seat)
    if view.offer_from == view.seat:
        return _choice("note", message("choice.offer_made"))
    return None
