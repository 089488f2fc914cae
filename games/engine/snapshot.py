"""A state as JSON, so that a move need not replay the game. The moves can always rebuild it."""

from dataclasses import fields
from typing import Any

from games.engine.record import rules_from_json, rules_to_json
from games.engine.state import Ending, FinishedTrick, Outcome, Phase, Play, State, Trick


def state_to_json(state: State) -> dict[str, Any]:
    values = {field.name: getattr(state, field.name) for field in fields(state)}
    return values | {"rules": rules_to_json(state.rules)}


def state_from_json(data: dict[str, Any]) -> State:
    values = {name: _frozen(value) for name, value in data.items()}
    values["rules"] = rules_from_json(data["rules"])
    values["phase"] = Phase(data["phase"])
    values["trick"] = _trick(data["trick"])
    if data["last_trick"]:
        plays, *rest = data["last_trick"]
        values["last_trick"] = FinishedTrick(_trick(plays), *rest)
    if data["outcome"]:
        bhaabi, order, ending = data["outcome"]
        values["outcome"] = Outcome(bhaabi, tuple(order), Ending(ending))
    return State(**values)


def _trick(plays: list[Any]) -> Trick:
    return tuple(Play(*play) for play in plays)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
