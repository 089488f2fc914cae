"""What a room's socket does in the database, on a thread, for the holder of its pass."""

from typing import Any, NamedTuple

from accounts import throttle
from accounts.players import Credential, credential_for, has_lapsed
from games.display.chat import ChatItem
from games.display.fragments import in_language
from games.errors import RefusedError
from games.live.table import read_table
from games.live.updates import Update, catch_up_for, summary_for
from games.models import Member
from games.rooms import chat, presence
from games.sockets import messages

# Over all their sockets, in every process.
MESSAGES_OF_A_PERSON = throttle.Limit("socket", times=300, seconds=10)


class RoomPass(NamedTuple):
    credential: Credential
    room_id: int
    member_id: int
    language: str = "en"


class Shown(NamedTuple):
    game: str
    seq: int


def admit(session_key: str, code: str) -> RoomPass | None:
    """An unknown room and somebody else's look the same, so codes cannot be guessed here."""
    if credential := credential_for(session_key):
        member = Member.objects.filter(
            room__code=code, user=credential.user_id, left_at=None
        ).first()
        if member:
            return RoomPass(credential, member.room_id, member.pk, member.language)
    return None


def arrive(room_pass: RoomPass, shown: Shown | None) -> tuple[Update, list[ChatItem]]:
    table = presence.arrive(room_pass.room_id, room_pass.credential.user_id)
    member = table.member(room_pass.credential.user_id)
    with in_language(member.language):
        update = catch_up_for(table, member, *shown) if shown else summary_for(table, member)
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
    try:
        with in_language(room_pass.language):
            messages.perform(message, room_pass.room_id, room_pass.credential.user_id)
    except RefusedError:
        if is_card:
            throttle.spend(MESSAGES_OF_A_PERSON, room_pass.credential.user_id)
        raise
    return True
