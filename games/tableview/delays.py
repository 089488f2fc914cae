"""What the viewer may do about a player who is idle, and about a pause."""

from typing import NamedTuple, TypedDict

from games.tableview.messages import Message, message
from games.tableview.sight import Halt, Named, Sight


class Delays(NamedTuple):
    """What the room knows of them."""

    may_nudge: bool = False
    # Once the player to move has been nudged: the seconds from then until a bot can be called in.
    nudged_with: int = 0
    may_pause: bool = False
    is_host: bool = False
    pause_asked_by: Named | None = None
    # In a pause of the host's, the minutes after which it ends by itself.
    paused_for: int = 0


NO_DELAYS = Delays()


class Remedy(TypedDict):
    kind: str
    text: Message | None
    # What each button sends as `do`.
    commands: list[str]


def remedies_of(sight: Sight, delays: Delays) -> list[Remedy]:
    return [each for each in (_for_idleness(sight, delays), _pause(sight, delays)) if each]


def _remedy(kind: str, text: Message | None, *commands: str) -> Remedy:
    return {"kind": kind, "text": text, "commands": list(commands)}


def _for_idleness(sight: Sight, delays: Delays) -> Remedy | None:
    idler, seconds = sight.named(sight.view.turn), delays.nudged_with
    if seconds and idler["is_you"]:
        return _remedy("nudged", message("nudged.you", seconds=seconds))
    if not delays.may_nudge:
        return None
    if seconds:
        return _remedy(
            "hand-over", message("nudged.other", name=idler, seconds=seconds), "hand_over"
        )
    return _remedy("idle", None, "nudge")


def _pause(sight: Sight, delays: Delays) -> Remedy | None:
    if delays.paused_for:
        text = message("pause.granted", minutes=delays.paused_for)
        return _remedy("paused", text, *["resume"] * delays.is_host)
    if not delays.may_pause or sight.halt is Halt.PAUSED:
        return None
    if not (asker := delays.pause_asked_by):
        return _remedy("pause", None, "pause" if delays.is_host else "ask_pause")
    text = (
        message("pause.asked.you") if asker["is_you"] else message("pause.asked.other", name=asker)
    )
    if delays.is_host:
        return _remedy("pause-asked", text, "pause", "no_pause")
    return _remedy("pause-asked", text, *["no_pause"] * asker["is_you"])
