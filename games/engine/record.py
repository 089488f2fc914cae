"""The game record, format 1: a set-up and its moves. See docs/rules.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import Any, TypeVar

from games.engine.cards import PACK, Card, Cards, parse_card
from games.engine.events import Event
from games.engine.moves import Action, Move
from games.engine.rules import Power, Rules, TakeCards
from games.engine.setup import ImpossibleDealError, Setup, ace_holder, start
from games.engine.state import State
from games.engine.transitions import apply

FORMAT = 1
MAX_MOVES = 20_000

_WITH_ONE_CARD = (Action.PLAY, Action.DRAW)
_Choice = TypeVar("_Choice", bound=StrEnum)


class InvalidRecordError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...] = ()

    def steps(self) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """The state and events after each move. Raises `IllegalMoveError` on reaching one."""
        state = start(self.setup)
        for move in self.moves:
            state, events = apply(state, move)
            yield state, events

    def last_state(self) -> State:
        return reduce(lambda state, move: apply(state, move)[0], self.moves, start(self.setup))

    def history(self) -> list[Event]:
        return [event for _, events in self.steps() for event in events]


def rules_to_json(rules: Rules) -> dict[str, Any]:
    return {"power": rules.power, "take_cards": rules.take_cards, "hide_ace": rules.hide_ace}


def record_to_json(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "rules": rules_to_json(record.setup.rules),
        "hands": [list(hand) for hand in record.setup.hands],
        "leader": record.setup.leader,
        "moves": [_move_to_json(move) for move in record.moves],
    }


def _move_to_json(move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {"seat": move.seat, "do": move.action}
    if move.action in _WITH_ONE_CARD:
        data["card"] = move.card
    elif move.action is Action.DROP:
        data["cards"] = list(move.cards)
    return data


def record_from_json(data: object) -> Record:
    """Check the shape and the deal, but not whether the moves are legal."""
    if isinstance(data, list):
        raise InvalidRecordError("this is a JSON list; write several records one to a line")
    if not isinstance(data, dict):
        raise InvalidRecordError("a record is a JSON object with format, hands, leader and moves")
    if (version := _integer(data.get("format"), "format")) != FORMAT:
        raise InvalidRecordError(f"format {version} is not known; this reader knows {FORMAT}")
    moves = _list(data.get("moves", []), "moves")
    if len(moves) > MAX_MOVES:
        raise InvalidRecordError(f"a record holds at most {MAX_MOVES} moves, not {len(moves)}")
    return Record(
        _setup(data), tuple(_move(move, f"move {n}") for n, move in enumerate(moves, start=1))
    )


def rules_from_json(data: object) -> Rules:
    if not isinstance(data, dict):
        raise InvalidRecordError("rules must be an object")
    default = Rules()
    hide_ace = data.get("hide_ace", default.hide_ace)
    if not isinstance(hide_ace, bool):
        raise InvalidRecordError(f"hide_ace must be true or false, not {hide_ace!r:.40}")
    return Rules(
        _choice(Power, data.get("power", default.power), "power"),
        _choice(TakeCards, data.get("take_cards", default.take_cards), "take_cards"),
        hide_ace,
    )


def _setup(data: dict[str, Any]) -> Setup:
    rules = rules_from_json(data.get("rules", {}))
    hands = tuple(
        _cards(hand, f"the hand of seat {seat}")
        for seat, hand in enumerate(_list(data.get("hands"), "hands"))
    )
    whole_pack = len({card for hand in hands for card in hand}) == len(PACK)
    implied_leader = ace_holder(hands) if whole_pack and not rules.hide_ace else None
    setup = Setup(rules, hands, _integer(data.get("leader", implied_leader), "leader"))
    try:
        start(setup)
    except ImpossibleDealError as error:
        raise InvalidRecordError(str(error)) from error
    return setup


def _move(data: object, where: str) -> Move:
    if not isinstance(data, dict):
        raise InvalidRecordError(f"{where} must be an object with seat and do")
    seat = _integer(data.get("seat"), f"{where}: seat")
    action = _choice(Action, data.get("do"), f"{where}: do")
    if action in _WITH_ONE_CARD:
        return Move(seat, action, (_card(data.get("card"), where),))
    if action is Action.DROP:
        return Move(seat, action, _cards(data.get("cards"), f"{where}: cards"))
    return Move(seat, action)


def _cards(value: object, where: str) -> Cards:
    return tuple(_card(card, where) for card in _list(value, where))


def _card(value: object, where: str) -> Card:
    if value is None:
        raise InvalidRecordError(f"{where}: the card is missing")
    try:
        return parse_card(value)
    except ValueError as error:
        raise InvalidRecordError(f"{where}: {error}") from error


def _list(value: object, where: str) -> list[object]:
    if not isinstance(value, list):
        raise _wrong(value, where, "a list")
    return value


def _integer(value: object, where: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not int:
        raise _wrong(value, where, "a whole number")
    return value


def _choice(kind: type[_Choice], value: object, where: str) -> _Choice:
    for member in kind:
        if isinstance(value, str) and member == value.strip().lower():
            return member
    raise _wrong(value, where, f"one of {', '.join(kind)}")


def _wrong(value: object, where: str, expected: str) -> InvalidRecordError:
    if value is None:
        return InvalidRecordError(f"{where} is missing: it must be {expected}")
    return InvalidRecordError(f"{where} must be {expected}, not {value!r:.40}")
