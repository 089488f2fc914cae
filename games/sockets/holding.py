"""Whose hand a shared phone's socket has uncovered. A new socket starts with none."""

from collections.abc import Iterator
from typing import Any

from games.display.cover import PARTS
from games.live.passing import Hand
from games.live.updates import Update
from games.sockets.passes import RoomPass

_Event = dict[str, Any]


class Holding:
    def __init__(self) -> None:
        self.holder: int | None = None
        self._is_just_uncovered = False
        self._game, self._due = "", 0

    def uncover(self, member_id: int) -> None:
        self.holder, self._is_just_uncovered = member_id, True

    def cover(self) -> None:
        self.holder = None

    def events_in(self, post: dict[str, list[_Event]], room_pass: RoomPass) -> Iterator[_Event]:
        """Each member is also sent their own view, for a browser that is theirs alone."""
        unwanted = "room.update" if room_pass.sharer else "room.covered"
        yield from (e for e in post.get(str(room_pass.member_id), ()) if e["type"] != unwanted)
        for event in post.get(str(room_pass.sharer.member_id), ()) if room_pass.sharer else ():
            is_theirs = room_pass.sharer and self.holder == room_pass.sharer.member_id
            if event["type"] == "room.departed" or (
                is_theirs and "notice" in event.get("content", ())
            ):
                yield event

    def dress(self, update: Update, hands: dict[str, Hand]) -> Update:
        """A new deal covers the hand, and so does the turn's going from it or to the other."""
        due = update.get("due", 0)
        has_passed = due != self._due and due != self.holder and not self._is_just_uncovered
        if update["game"] != self._game or has_passed or str(self.holder) not in hands:
            self.cover()
        is_new, self._is_just_uncovered = self._is_just_uncovered, False
        self._game, self._due = update["game"], due
        if self.holder is None:
            return update
        hand, shown = Hand(*hands[str(self.holder)]), update.copy()
        shown["holder"], shown["html"] = self.holder, {**update["html"], **hand.html}
        shown["cover"] = {key: update["html"][key] for key in PARTS}
        shown["for_holder"] = hand.summary if is_new else hand.turn if update["say"] else ""
        return shown
