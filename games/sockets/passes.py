"""What a room's socket does in the database, on a thread, for the holder of its pass."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import browser_guests, throttle
from accounts.players import Credential, credential_for, has_lapsed
from accounts.queries import built_once, first
from games.display.chat import ChatItem
from games.display.fragments import in_language
from games.errors import RefusedError
from games.live import outages, passing
from games.live.returning import Position, for_a_socket
from games.live.table import read_table
from games.live.updates import Update, summary_for
from games.models import Member
from games.rooms import chat, presence
from games.sockets import messages, receipts

# Over all their sockets, in every process.
MESSAGES_OF_A_PERSON = throttle.Limit("socket", times=300, seconds=10)


# Of a shared phone. They change only what its own socket is sent.
COVERING = ("cover", "uncover")


class Actor(NamedTuple):
    member_id: int
    user_id: int


class RoomPass(NamedTuple):
    credential: Credential
    room_id: int
    member_id: int
    language: str = "en"
    # The guest who plays from the same phone.
    sharer: Actor | None = None

    @property
    def member_ids(self) -> list[int]:
        return [self.member_id, *([self.sharer.member_id] if self.sharer else [])]

    def actor_of(self, message: dict[str, Any]) -> Actor:
        if "as" not in message or message["as"] == self.member_id:
            return Actor(self.member_id, self.credential.user_id)
        if self.sharer and message["as"] == self.sharer.member_id:
            return self.sharer
        raise messages.bad_field("as")


class Arrival(NamedTuple):
    update: Update
    history: list[ChatItem]
    hands: dict[str, passing.Hand]


def admit(session_key: str, code: str, cookies: Mapping[str, str] | None = None) -> RoomPass | None:
    """An unknown room and somebody else's look the same, so codes cannot be guessed here."""
    credential = credential_for(session_key)
    if credential and (member := first(_member_at(code, credential.user_id))):
        sharer = _sharer_of(member, cookies or {})
        return RoomPass(credential, member.room_id, member.pk, member.language, sharer)
    return None


@built_once
def _member_at(code: str, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(
        room__code=code, user=user_id, left_at=None, is_at_second_table=False
    )


def _sharer_of(member: Member, cookies: Mapping[str, str]) -> Actor | None:
    guest = member.shares_with
    if guest and guest.user and not guest.left_at and browser_guests.knows(cookies, guest.user):
        return Actor(guest.pk, guest.user.pk)
    return None


def arrive(room_pass: RoomPass, shown: Position | None, seen: Position | None = None) -> Arrival:
    if room_pass.sharer:
        presence.arrive(room_pass.room_id, room_pass.sharer.user_id)
    table = presence.arrive(room_pass.room_id, room_pass.credential.user_id)
    member = table.member(room_pass.credential.user_id)
    has_parted = room_pass.sharer and member.shares_with_id != room_pass.sharer.member_id
    if member.is_at_second_table or has_parted:
        raise RefusedError(_("You are not in this room."))
    for each in table.on_the_phone_of(member) if room_pass.sharer else [member]:
        outages.take_on(table, each)
    reader = passing.covered(member) if room_pass.sharer else member
    with in_language(member.language):
        update = for_a_socket(table, reader, shown, seen) if shown else summary_for(table, reader)
        hands = passing.add_cover(update, table, member) if room_pass.sharer else {}
        return Arrival(update, chat.history_for(table, member), hands)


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
    with in_language(room_pass.language):
        stamp = receipts.stamp_of(message)
        actor, credential = room_pass.actor_of(message), room_pass.credential
        if has_lapsed(credential):
            return False
        if room_pass.sharer and message.get("do") in COVERING:
            return True
        act = partial(messages.perform, message, room_pass.room_id, actor.user_id)
        try:
            # A hint stores nothing, and its answer may be what was lost.
            if stamp is None or is_card or message.get("do") == "hint":
                act()
            else:
                receipts.once(room_pass.member_id, stamp, act)
        except RefusedError:
            if is_card:
                throttle.spend(MESSAGES_OF_A_PERSON, room_pass.credential.user_id)
            if not (is_card and stamp and receipts.was_played(actor.member_id, message)):
                raise
    return True
