"""What a room's socket does in the database, on a thread, for the holder of its pass."""

from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts import throttle
from accounts.players import Credential, credential_for, has_lapsed
from games.display.chat import ChatItem
from games.display.fragments import in_language
from games.errors import RefusedError
from games.live.returning import Position, for_a_socket
from games.live.table import read_table
from games.live.updates import Update, summary_for
from games.models import Member
from games.rooms import chat, presence
from games.sockets import messages, receipts

# Over all their sockets, in every process.
MESSAGES_OF_A_PERSON = throttle.Limit("socket", times=300, seconds=10)


class RoomPass(NamedTuple):
    credential: Credential
    room_id: int
    member_id: int
    language: str = "en"


def admit(session_key: str, code: str) -> RoomPass | None:
    """An unknown room and somebody else's look the same, so codes cannot be guessed here."""
    if credential := credential_for(session_key):
        member = Member.objects.filter(
            room__code=code, user=credential.user_id, left_at=None, is_at_second_table=False
        ).first()
        if member:
            return RoomPass(credential, member.room_id, member.pk, member.language)
    return None


def arrive(
    room_pass: RoomPass, shown: Position | None, seen: Position | None = None
) -> tuple[Update, list[ChatItem]]:
    table = presence.arrive(room_pass.room_id, room_pass.credential.user_id)
    member = table.member(room_pass.credential.user_id)
    if member.is_at_second_table:
        raise RefusedError(_("You are not in this room."))
    with in_language(member.language):
        update = for_a_socket(table, member, shown, seen) if shown else summary_for(table, member)
        return update, chat.history_for(table, member)


def read_chat(room_pass: RoomPass) -> list[ChatItem]:
    table = read_table(room_pass.room_id)
    if (member := table.find(room_pass.credential.user_id)) is None:
        return []
    with in_language(member.language):
        return chat.history_for(table, member)


def perform(room_pass: RoomPass, message: dict[str, Any]) -> bool:
    # The game paces the cards that it accepts, so only those that it refuses are counted.
    is_card = message.get("do") == "play"
    if not is_card:
        throttle.spend(MESSAGES_OF_A_PERSON, room_pass.credential.user_id)
    if has_lapsed(room_pass.credential):
        return False
    with in_language(room_pass.language):
        stamp = receipts.stamp_of(message)
        act = partial(messages.perform, message, room_pass.room_id, room_pass.credential.user_id)
        try:
            # A hint stores nothing, and its answer may be what was lost.
            if stamp is None or is_card or message.get("do") == "hint":
                act()
            else:
                receipts.once(room_pass.member_id, stamp, act)
        except RefusedError:
            if is_card:
                throttle.spend(MESSAGES_OF_A_PERSON, room_pass.credential.user_id)
            if not (is_card and stamp and receipts.was_played(room_pass.member_id, message)):
                raise
    return True
