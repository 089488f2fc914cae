"""Tells each member of a change, once it is committed. Each is drawn their own view."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.preferences import Detail
from accounts.queries import built_once
from games.display.fragments import in_language, only_in
from games.display.names import isolated
from games.engine import Happened
from games.live import background, passing
from games.live.cards_played import CardsPlayed
from games.live.comings import Comings
from games.live.screens import screen_after_change
from games.live.table import ChangingTable
from games.live.updates import update_of_change
from games.models import ChatMessage, DisplayLink, Member

Envelope = tuple[Member, dict[str, Any]]
_OUT_OF_PLAY = (Happened.GOT_AWAY, Happened.DROPPED, Happened.LOST)
_NUMBERED = ("room.update", "room.covered")
_STOP = {"type": "screen.stop"}


def group_of(room_id: int) -> str:
    return f"room.{room_id}"


def group_of_bot(user_id: int | None) -> str:
    """A bot account has one socket for all its games."""
    return f"bot.{user_id}"


def group_of_screens(link_id: int) -> str:
    return f"screens.{link_id}"


def send_on_commit(envelopes: list[Envelope]) -> None:
    transaction.on_commit(lambda: background.run_on_loop(_send(envelopes)), robust=True)


def send_aside(readers: Iterable[Member], content_for: Callable[[Member], dict[str, Any]]) -> None:
    """Each reader's content is made in that reader's language."""
    envelopes = []
    for reader in readers:
        with in_language(reader.language):
            envelopes.append((reader, aside(**content_for(reader))))
    send_on_commit(envelopes)


def tell_of(table: ChangingTable) -> None:
    background.run_on_loop(_send(list(_envelopes(table))))
    if table.running and (table.steps or table.just_dealt):
        game = table.running.game
        if game.wake_at and table.room.kind.is_unattended:
            background.run_task_later(0, "games.tasks.make_ladder_moves", game.pk)
        elif game.wake_at:
            delay = (game.wake_at - timezone.now()).total_seconds()
            background.run_task_later(delay, "games.tasks.make_due_move", game.pk, game.seq)
    # Last, so that no player waits for it.
    if table.room.has_screens:
        _tell_screens(table)


def _tell_screens(table: ChangingTable) -> None:
    """They all show the same, so it is drawn once."""
    if link := DisplayLink.objects.filter(room=table.room).first():
        message: dict[str, Any] = _STOP
        if not table.room.closed_at:
            message = {"type": "room.update", "update": screen_after_change(table, link)}
        background.run_on_loop(_post(group_of_screens(link.pk), message))


def end_display_link(table: ChangingTable, *, made_by: Member | None = None) -> None:
    """The room's, if it has one. Its screens stop."""
    link = DisplayLink.objects.filter(room=table.room).first()
    if link is None or (made_by and link.maker_id != made_by.pk):
        return
    group = group_of_screens(link.pk)
    link.delete()
    table.room.has_screens = False
    table.room.save(update_fields=["has_screens"])
    transaction.on_commit(lambda: background.run_on_loop(_post(group, _STOP)), robust=True)


def _envelopes(table: ChangingTable) -> Iterator[Envelope]:
    for member in table.departed:
        if not member.is_remote:
            yield member, {"type": "room.departed"}
    yield from _nudges_for_bots(table)
    short_way = CardsPlayed.at(table) or Comings.at(table)
    online = (member for member in table.people_here if member.online)
    for language, readers in groupby(online, key=lambda member: member.language):
        with only_in(language):
            envelopes = [(r, each) for r in readers for each in _messages_for(r, table, short_way)]
        yield from envelopes
    yield from ((member, {"type": "chat.released"}) for member in _freed_to_read(table))


def _freed_to_read(table: ChangingTable) -> list[Member]:
    """Those who have just stopped playing, and had spectators' messages kept from them."""
    seats = {e.seat for step in table.steps for e in step.events if e.kind in _OUT_OF_PLAY}
    if table.just_stopped and table.stopped:
        game, freed = table.stopped, table.people_here
    elif seats and (deal := table.deal):
        game = deal.game
        freed = [
            person
            for person in table.people_here
            if not seats.isdisjoint(map(deal.seat_of, table.on_the_phone_of(person)))
        ]
    else:
        return []
    freed = [person for person in freed if person.online]
    return freed if freed and _a_message_kept_back(table.room.home.pk, game.pk) else []


@built_once
def _a_message_kept_back(room_id: int, game_id: int) -> QuerySet[ChatMessage, int]:
    kept_back = ChatMessage.objects.filter(room=room_id, watching=game_id)
    return kept_back.order_by().values_list("pk", flat=True)[:1]


def _messages_for(
    member: Member, table: ChangingTable, short_way: CardsPlayed | Comings | None
) -> Iterator[dict[str, Any]]:
    if member is not table.newly_connected:
        update = short_way.update_for(member) if short_way else update_of_change(table, member)
        yield {"type": "room.update", "update": update}
    if member.shares_with_id:
        yield passing.event_of_change(table, member)
    for notice in table.notices:
        text = _(notice.wording) % {"name": isolated(notice.name)}
        if notice.only_for == member and notice.inline:
            yield aside(notice=text, about=notice.about and notice.about.pk)
        elif notice.only_for == member:
            yield aside(news=[text, int(Detail.ESSENTIAL)])
        elif notice.only_for is None and notice.name != member.name:
            yield aside(news=[text, int(Detail.KEY_MOMENTS)])


def _nudges_for_bots(table: ChangingTable) -> Iterator[Envelope]:
    if not (deal := table.deal):
        return
    outcome = deal.state.outcome
    for member in (member for member in table.members if member.is_remote):
        seat = deal.seat_of(member)
        if outcome and table.steps and seat is not None:
            result = {"type": "result", "game": deal.game.key, "seat": seat}
            ending = {"bhaabi": outcome.bhaabi, "order": list(outcome.order)}
            yield member, {"type": "bot.nudge", "result": result | ending}
        elif not outcome and seat == deal.state.turn:
            yield member, {"type": "bot.nudge"}


def aside(**content: object) -> dict[str, Any]:
    """A message that is passed on as it is, outside the numbered updates."""
    return {"type": "room.aside", "content": content}


async def _send(envelopes: list[Envelope]) -> None:
    # One post to a room costs a fraction of one to each member. A consumer opens only its own.
    posts: dict[int, dict[str, list[dict[str, Any]]]] = {}
    for member, message in envelopes:
        if member.is_remote:
            await _post(group_of_bot(member.user_id), message)
        else:
            posts.setdefault(member.room_id, {}).setdefault(str(member.pk), []).append(message)
    for room_id, post in posts.items():
        # The roll call makes up for an update, but not for anything else.
        is_numbered = all(each["type"] in _NUMBERED for own in post.values() for each in own)
        message = {"type": "room.post", "to": post, "may_be_lost": is_numbered}
        await _post(group_of(room_id), message)


async def _post(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send(group, message | {"group": group})
