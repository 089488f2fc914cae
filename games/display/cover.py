"""The parts of a shared phone's table that differ with whose hand is uncovered."""

from collections.abc import Sequence

from games.display import felt
from games.display.fragments import Fragments, drawn, fragment
from games.tableview.actions import Actions
from games.tableview.delays import Remedy
from games.tableview.hand import hand_of
from games.tableview.prompt import Prompt, prompt_of
from games.tableview.short_names import short_names
from games.tableview.sight import Sight

PARTS = ("status", "hand", "why", "question", "actions", "onlooker")


def fragments(
    prompt: Prompt,
    remedies: list[Remedy],
    *,
    holders: Sequence[tuple[int, str]],
    reason: str,
    may_skip: bool,
) -> Fragments:
    """With a `reason`, the phone is to be passed to the first of the `holders`."""
    short = short_names(tuple(name for _id, name in holders))
    named = tuple((*holder, cut) for holder, cut in zip(holders, short, strict=True))
    return {
        "status": drawn("table/status", prompt),
        **felt.hand_fragments({"cards": [], "playable": [], "why_not": None}),
        "question": drawn("table/question", {"remedies": remedies}),
        "actions": drawn("table/actions", {"remedies": remedies}),
        "onlooker": fragment("rooms/cover", holders=named, reason=reason, skip=may_skip),
    }


def lifted(sight: Sight, actions: Actions, turn: str, name: str) -> Fragments:
    """The felt does not turn round for each holder, so `turn` is the place that it has there."""
    # Cover takes the place of Nudge, which is there while the cards are covered.
    remedies = [remedy for remedy in actions["remedies"] if remedy["kind"] != "idle"]
    buttons = {**actions, "remedies": remedies, "holder": short_names((name,))[0]}
    return {
        "status": drawn("table/status", {**prompt_of(sight), "turn": turn}),
        **felt.hand_fragments(hand_of(sight)),
        **felt.action_fragments(actions),
        "actions": drawn("table/actions", buttons),
    }
