"""The game record: a set-up and its moves. See docs/rules.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import Any, TypeVar

from games.engine.cards import PACK, Card, Cards, parse_card
from games.engine.events import Event
from games.engine.flaws import Fault, Flaw, FlawError
from games.engine.moves import Action, Move
from games.engine.options import Option, Setting
from games.engine.rules import NEWEST_FORMAT, OPTIONS, Rules
from games.engine.setup import ImpossibleDealError, Setup, ace_holder, start
from games.engine.state import State
from games.engine.transitions import apply

MAX_MOVES = 20_000

_WITH_ONE_CARD = (Action.PLAY, Action.DRAW)
_Choice = TypeVar("_Choice", bound=StrEnum)


class InvalidRecordError(FlawError):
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
    """The options of the oldest format that can hold these rules."""
    version = rules.format
    return {name: getattr(rules, name) for name in OPTIONS if OPTIONS[name].format <= version}


def record_to_json(record: Record) -> dict[str, Any]:
    return {
        "format": record.setup.rules.format,
        "rules": rules_to_json(record.setup.rules),
        "hands": [list(hand) for hand in record.setup.hands],
        "leader": record.setup.leader,
        "moves": [move_to_json(move) for move in record.moves],
    }


def move_to_json(move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {"seat": move.seat, "do": move.action}
    if move.action in _WITH_ONE_CARD:
        data["card"] = move.card
    elif move.action is Action.DROP:
        data["cards"] = list(move.cards)
    return data


def record_from_json(data: object) -> Record:
    """Check the shape and the deal, but not whether the moves are legal."""
    if isinstance(data, list):
        of_records = all(isinstance(item, dict) and "hands" in item for item in data)
        fault = Fault.SEVERAL_RECORDS if data and of_records else Fault.NOT_A_RECORD
        reason = "this is a JSON list; write several records one to a line"
        raise InvalidRecordError(reason, Flaw(fault))
    if not isinstance(data, dict):
        reason = "a record is a JSON object with format, hands, leader and moves"
        raise InvalidRecordError(reason, Flaw(Fault.NOT_A_RECORD))
    fault = Fault.FORMAT if "hands" in data else Fault.NOT_A_RECORD
    version = _integer(data.get("format"), "format", Flaw(fault))
    if not 1 <= version <= NEWEST_FORMAT:
        reason = f"format {version} is not known; this reader knows 1 to {NEWEST_FORMAT}"
        raise InvalidRecordError(reason, Flaw(Fault.UNKNOWN_FORMAT, version))
    moves = _listed_moves(data)
    rules = rules_from_json(data.get("rules", {}))
    _check_format(rules, version)
    setup = _setup(data, rules)
    return Record(setup, tuple(_move(move, n) for n, move in enumerate(moves, start=1)))


def rules_from_json(data: object) -> Rules:
    if not isinstance(data, dict):
        raise InvalidRecordError("rules must be an object", Flaw(Fault.RULES))
    given: dict[str, Any] = {
        name: _setting(option, data[name]) for name, option in OPTIONS.items() if name in data
    }
    return Rules(**given)


def _setting(option: Option, value: object) -> Setting:
    flaw = Flaw(Fault.RULE, value, option.name)
    if issubclass(option.kind, StrEnum):
        return _choice(option.kind, value, option.name, flaw)
    if not isinstance(value, bool):
        raise InvalidRecordError(f"{option.name} must be true or false, not {value!r:.40}", flaw)
    return value


def _check_format(rules: Rules, version: int) -> None:
    """An older reader would pass over such a rule, and judge the same record differently."""
    for name, option in OPTIONS.items():
        if (needed := rules.value_of(option).format) > version:
            setting = getattr(rules, name)
            reason = f"{name}: {str(setting).lower()} needs format {needed}, not {version}"
            raise InvalidRecordError(reason, Flaw(Fault.RULE_OF_LATER_FORMAT, setting, name))


def _listed_moves(data: dict[str, Any]) -> list[object]:
    """A position may leave `moves` out, but one whose key is damaged is no position."""
    if "moves" not in data:
        for key, value in data.items():
            if isinstance(value, list) and any(isinstance(m, dict) and "do" in m for m in value):
                reason = f"moves is missing: they are under {key!r:.40}"
                raise InvalidRecordError(reason, Flaw(Fault.MOVES))
    moves = _list(data.get("moves", []), "moves", Flaw(Fault.MOVES))
    if len(moves) > MAX_MOVES:
        reason = f"a record holds at most {MAX_MOVES} moves, not {len(moves)}"
        raise InvalidRecordError(reason, Flaw(Fault.TOO_MANY_MOVES))
    return moves


def _setup(data: dict[str, Any], rules: Rules) -> Setup:
    listed = _list(data.get("hands"), "hands", Flaw(Fault.HANDS))
    hands = tuple(_hand(hand, seat) for seat, hand in enumerate(listed))
    whole_pack = len({card for hand in hands for card in hand}) == len(PACK)
    implied_leader = ace_holder(hands) if whole_pack and not rules.hide_ace else None
    leader = _integer(data.get("leader", implied_leader), "leader", Flaw(Fault.LEADER))
    setup = Setup(rules, hands, leader)
    try:
        start(setup)
    except ImpossibleDealError as error:
        raise InvalidRecordError(error.reason, error.flaw) from error
    return setup


def _hand(value: object, seat: int) -> Cards:
    where = f"the hand of seat {seat}"
    cards = _list(value, where, Flaw(Fault.HAND, seat=seat))
    return tuple(_card(card, where, Flaw(Fault.CARD_IN_HAND, seat=seat)) for card in cards)


def _move(data: object, number: int) -> Move:
    where = f"move {number}"
    if not isinstance(data, dict):
        reason = f"{where} must be an object with seat and do"
        raise InvalidRecordError(reason, Flaw(Fault.MOVE, move=number))
    seat = _integer(data.get("seat"), f"{where}: seat", Flaw(Fault.MOVER, move=number))
    action = _choice(Action, data.get("do"), f"{where}: do", Flaw(Fault.ACTION, move=number))
    cards: list[object] = []
    if action in _WITH_ONE_CARD:
        cards = [data.get("card")]
    elif action is Action.DROP:
        where += ": cards"
        cards = _list(data.get("cards"), where, Flaw(Fault.CARDS_OF_MOVE, move=number))
    fault = Fault.CARDS_OF_MOVE if None in cards else Fault.CARD_OF_MOVE
    return Move(seat, action, tuple(_card(card, where, Flaw(fault, move=number)) for card in cards))


def _card(value: object, where: str, flaw: Flaw) -> Card:
    if value is None:
        raise InvalidRecordError(f"{where}: the card is missing", flaw)
    try:
        return parse_card(value)
    except ValueError as error:
        raise InvalidRecordError(f"{where}: {error}", flaw._replace(value=value)) from error


def _list(value: object, where: str, flaw: Flaw) -> list[object]:
    if not isinstance(value, list):
        raise _wrong(value, where, "a list", flaw)
    return value


def _integer(value: object, where: str, flaw: Flaw) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not int:
        raise _wrong(value, where, "a whole number", flaw)
    return value


def _choice(kind: type[_Choice], value: object, where: str, flaw: Flaw) -> _Choice:
    for member in kind:
        if isinstance(value, str) and member == value.strip().lower():
            return member
    raise _wrong(value, where, f"one of {', '.join(kind)}", flaw)


def _wrong(value: object, where: str, expected: str, flaw: Flaw) -> InvalidRecordError:
    if value is None:
        return InvalidRecordError(f"{where} is missing: it must be {expected}", flaw)
    reason = f"{where} must be {expected}, not {value!r:.40}"
    return InvalidRecordError(reason, flaw._replace(value=value))
