"""Table talk, and who gets to hear it."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle, word_filter
from accounts.models import Sanction, SanctionKind, User
from accounts.names import tidy
from accounts.queries import built_once
from games.display.chat import ChatItem, chat_item
from games.display.measures import silencing_of
from games.display.sanctions import in_words
from games.errors import ForbiddenError, RefusedError
from games.live.broadcast import send_aside
from games.live.changes import changing_table
from games.live.table import LiveTable, read_table
from games.live.two_tables import doubles_in, second_table_of
from games.live.updates import sight_for
from games.models import ChatMessage, ChatMode, Member, Reaction
from games.models.chat import MAX_CHAT_LENGTH
from games.rooms import admission, earshot, regulars
from games.tableview.places import place_of

CHAT_RATE = throttle.Limit("chat", times=5, seconds=10)
# As many as a page keeps, so that sending the history again takes nothing off the screen.
HISTORY_LENGTH = 100


def say(room_id: int, user_id: int, typed: str) -> None:
    text = tidy(typed)
    if not text:
        raise RefusedError(_("Type a message first."))
    if len(text) > MAX_CHAT_LENGTH:
        raise RefusedError(
            _("A message has at most %(limit)d characters.") % {"limit": MAX_CHAT_LENGTH}
        )
    # Dated before the reading, so that whoever is let in meanwhile was not there to hear it.
    now, table = timezone.now(), read_table(room_id)
    speaker = table.member(user_id)
    author, room = table.home_row(speaker), table.room.home
    if author.room_id != room.pk or speaker.is_at_second_table:
        raise ForbiddenError(_("You are not in this room."))
    if room.chat == ChatMode.OFF:
        raise RefusedError(_("Chat is off in this room."))
    if room.chat == ChatMode.REACTIONS and text not in Reaction.values:
        raise RefusedError(_("This room allows reactions only."))
    assert author.user is not None
    check_may_speak_as(author)
    _spend_rate(user_id)
    check_decent(text)
    deaf = set(author.user.blocked_by.values_list("blocker", flat=True))
    deal = table.running
    watching = deal.game if deal and deal.seat_of(speaker) is None else None
    message = room.messages.create(author=author, text=text, watching=watching, sent_at=now)
    deaf.update(row.user_id or 0 for row in table.everyone if author.pk in row.muted_ids)
    listening = (p for p in _at_both_tables(table) if p.online and p.user_id not in deaf)
    send_aside(
        (reader for reader in listening if _reaches(message, reader, table)),
        lambda reader: {
            "chat": [chat_item(message, _place_of(speaker, reader, table), own=reader == speaker)]
        },
    )


def _at_both_tables(table: LiveTable) -> list[Member]:
    """The rows that people's pages listen as."""
    if table.is_split:
        doubles = doubles_in(table.room).filter(stands_for__in=table.people)
        return [*table.people_here, *doubles]
    return [
        *table.people,
        *(m for m in table.home_members if not (m.is_bot or m.is_at_second_table)),
    ]


@built_once
def _any_message_in(room_id: int) -> QuerySet[ChatMessage, int]:
    return ChatMessage.objects.filter(room=room_id).order_by().values_list("pk", flat=True)[:1]


def history_for(table: LiveTable, reader: Member) -> list[ChatItem]:
    own = table.home_row(reader)
    if own.stands_for_id:
        return []  # They are on their way out of the room.
    if not _any_message_in(table.room.home.pk):
        return []  # Most who arrive find no chat, and the query below is costly to build.
    shown = earshot.messages_for_member(table.room.home, own).filter(is_hidden=False)
    shown = shown.exclude(author__user__blocked_by__blocker=reader.user_id)
    shown = shown.exclude(author__in=own.muted_ids)
    if (deal := table.running) and table.has_cards_on_phone_of(reader):
        shown = shown.exclude(watching=deal.game)
    latest = shown.select_related("author").order_by("-id")[:HISTORY_LENGTH]
    return [chat_item(message, own=message.author_id == own.pk) for message in reversed(latest)]


def resend_history(table: LiveTable, only_to: Member | None = None) -> None:
    readers = [only_to] if only_to else [reader for reader in table.people if reader.online]
    here = (reader for reader in readers if not reader.is_at_second_table)
    send_aside(here, lambda reader: {"chat_history": history_for(table, reader)})
    there = {reader.pk for reader in readers if reader.is_at_second_table}
    if there and (room := second_table_of(table.room)):
        second = read_table(room.pk)
        doubles = (each for each in second.people if each.stands_for_id in there)
        send_aside(doubles, lambda reader: {"chat_history": history_for(second, reader)})


def check_decent(text: str) -> None:
    if word_filter.is_filtered(text):
        raise RefusedError(_("That has a word in it that this site does not allow."))


def check_may_speak(user: User) -> None:
    admission.check_may_play(user)
    _check_no_timeout(user.pk)


def check_may_speak_as(member: Member) -> None:
    """To their room, by any means. A timeout follows a person to each browser."""
    if member.is_silenced:
        raise RefusedError(silencing_of(member))
    assert member.user is not None
    check_may_speak(member.user)
    for row in regulars.other_rows_of(member):
        _check_no_timeout(row.user_id)


def _check_no_timeout(user_id: int | None) -> None:
    if timeout := Sanction.objects.filter(user=user_id or 0).in_force(SanctionKind.CHAT).first():
        raise RefusedError(
            _("You have a chat timeout. %(sanction)s") % {"sanction": in_words(timeout)}
        )


def set_muted(room_id: int, user_id: int, member_id: int, *, muted: bool) -> None:
    with changing_table(room_id) as table:
        reader = table.member(user_id)
        is_here = any(person.pk == member_id and person != reader for person in table.people)
        if not is_here and (muted or member_id not in reader.muted_ids):
            raise RefusedError(_("They are not in this room."))
        # A mute follows a person to each browser, so it is lifted from all of them.
        rows = regulars.other_rows_of(table.room.members.filter(pk=member_id).first())
        lifted = {member_id, *(row.pk for row in rows if not muted)}
        others = [other for other in reader.muted_ids if other not in lifted]
        reader.muted_ids = [*others, member_id] if muted else others
        reader.save(update_fields=["muted_ids"])
        resend_history(table, reader)


def _spend_rate(user_id: int) -> None:
    try:
        throttle.spend(CHAT_RATE, user_id)
    except throttle.ThrottledError as error:
        wording = _("Slow down: %(times)d messages in %(seconds)d seconds is the limit.")
        raise RefusedError(wording % CHAT_RATE._asdict()) from error


def _reaches(message: ChatMessage, reader: Member, table: LiveTable) -> bool:
    deal = table.running
    from_the_side = deal and message.watching_id == deal.game.pk
    return not (from_the_side and table.has_cards_on_phone_of(reader))


def _place_of(author: Member, reader: Member, table: LiveTable) -> str:
    if reader.room_id != author.room_id:
        return ""
    if not table.running and (table.deal is None or table.next_deal_differs):
        room, seats = table.room, {member: seat for seat, member in enumerate(table.lineup)}
        if author not in seats:
            return ""
        me = seats.get(reader)
        return place_of(seats[author], me, room.seats, anticlockwise=room.is_anticlockwise)
    sight = sight_for(table, reader)
    seat = table.deal.seat_of(author) if table.deal else None
    return sight.place(seat) if sight and seat is not None else ""
