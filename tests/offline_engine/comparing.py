"""Has the JavaScript engine play seeded games, and goes through each with the Python engine."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import fields, is_dataclass
from functools import cache, partial
from itertools import chain, filterfalse
from pathlib import Path
from types import SimpleNamespace

from games import bots
from games.engine import Action, Move, Refusal, SeatView, refusal_of, start, view_for
from games.engine.legality import playable_cards, refusal_of_action
from games.engine.record import Record, record_from_json, record_to_json
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from tests.engine.test_rules_cases import LINES
from tests.support.games import EVERY_RULES
from tests.support.node import answers_of

HERE = Path(__file__).parent
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_ACTIONS = tuple(Action)
_DECISIONS = {Action.PLAY, Action.GIVE, Action.ACCEPT}
_NO_NOISE = SimpleNamespace(random=lambda: 0)


def games(count, beginning, *, detailed):
    """Every set of rules with every size of table, again and again."""
    return [
        {
            "seed": f"{beginning} {number}",
            "rules": as_data(EVERY_RULES[number % len(EVERY_RULES)]),
            "players": SIZES[sum(divmod(number, len(EVERY_RULES))) % len(SIZES)],
            "show_counts": number // len(SIZES) % 2 == 0,
            "beginning": beginning,
            "detailed": detailed,
        }
        for number in range(count)
    ]


def cases_played_on():
    """The rules' cases reach corners that chance seldom does."""
    cases = [case for case in map(json.loads, LINES) if case["expect"]["status"] != "illegal"]
    return [
        game | {"opening": case, "rules": as_data(record_from_json(case).setup.rules)}
        for case, game in zip(cases, games(len(cases), "case", detailed=True), strict=True)
    ]


def near_stalemates():
    """Chance never makes 100 pick-ups in a row, so these play on from late in a case that does."""
    case = next(case for case in map(json.loads, LINES) if "101st tochoo" in case["name"])
    return [
        game | {"opening": case | {"moves": case["moves"][: len(case["moves"]) - number % 5]}}
        for number, game in enumerate(games(len(EVERY_RULES), "loop", detailed=False))
    ]


def compare(asked):
    """Fails at the first difference. Gives a count of everything that came up."""
    seen = Counter()
    with closing(answers_of(HERE / "transcripts.js", asked)) as transcripts:
        for game, theirs in zip(asked, transcripts, strict=True):
            _compare_game(game, theirs, seen)
    return seen


def _compare_game(game, theirs, seen):
    record = record_from_json(theirs["record"])
    assert record_to_json(record) == theirs["record"]
    assert as_data(record.setup.rules) == game["rules"]
    history = []
    steps = chain([(start(record.setup), ())], record.steps())
    for made, ((state, events), their_step) in enumerate(zip(steps, theirs["steps"], strict=True)):
        history += events
        ours = {"events": as_data(events), "legal": ",".join(_legal_moves(state))}
        if game["detailed"]:
            tried = [move for move, _ in their_step["refusals"]]
            ours |= _in_detail(record, state, history, tried, game["show_counts"])
            seen.update(("refusal", name) for _, name in ours["refusals"] if name)
            seen["phase", state.phase] += 1
        for part in ours:
            assert ours[part] == their_step[part], (
                f"{part} after {made} moves of {game}\nPython: {ours[part]}\n"
                f"JavaScript: {their_step[part]}\n{theirs['record']}"
            )
    assert as_data(state.outcome) == theirs["outcome"], theirs["record"]
    seen.update(("event", event.kind) for event in history)
    seen.update(("move", move.action) for move in record.moves)
    seen.update([("ending", state.outcome.ending), ("table", (state.rules, len(state.hands)))])


def _legal_moves(state):
    for seat in state.still_in:
        for action in filterfalse(partial(refusal_of_action, state, seat), _ACTIONS):
            if action is Action.PLAY:
                choices = playable_cards(state)[0]
            elif action is Action.DRAW:
                choices = state.drawable
            else:
                choices = ["".join(state.hands[seat]) if action is Action.DROP else ""]
            yield from map(f"{seat} {action} ".__add__, choices)


def _in_detail(record, state, history, tried, show_counts):
    seats = [*range(len(state.hands)), None]
    views = [view_for(state, seat, show_counts=show_counts) for seat in seats]
    replies = [
        [
            bots.choose_move(bots.POLICIES[n], view, history, _NO_NOISE)
            for n in ("baseline", "steady")
        ]
        for view in views
        if view.actions & _DECISIONS
    ]
    return {
        "state": as_data(state),
        "views": as_data(tuple(views)),
        "refusals": [[move, as_data(refusal_of(state, _move_from(move)))] for move in tried],
        "bots": [record_to_json(Record(record.setup, moves))["moves"] for moves in replies],
    }


def _move_from(data):
    cards = [data["card"]] if "card" in data else data.get("cards", ())
    return Move(data["seat"], Action(data["do"]), tuple(cards))


def as_data(value):
    """A value of the Python engine, as the JavaScript engine holds it."""
    return _converter_for(type(value))(value)


@cache
def _converter_for(kind):
    if kind is tuple:
        return lambda items: [each if type(each) is str else as_data(each) for each in items]
    if kind is frozenset:
        return lambda actions: [action for action in _ACTIONS if action in actions]
    if kind is Refusal:
        return lambda refusal: refusal.name.lower()
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else []
    names += getattr(kind, "_fields", ())
    if kind is SeatView:
        names += [name for name, member in vars(kind).items() if isinstance(member, property)]
    if names:
        return lambda value: {name: as_data(getattr(value, name)) for name in names}
    return lambda value: value
