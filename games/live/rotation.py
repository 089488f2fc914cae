"""Who is dealt in next: whoever has waited longest, in place of whoever has played longest."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.models import HostsChoice, Member, Room

# What goes with a person to another browser or another table.
PLACE_IN_LINE = ("waiting_since", "seated_since", "hosts_choice")
# No two have the same time, so that no tie is broken against the same person again and again.
_TICK = timedelta(microseconds=1)


class Turns(NamedTuple):
    # In their order round the table.
    lineup: list[Member]
    # People who want a seat, the next to get one first.
    waiting: list[Member]


def turns_among(members: Sequence[Member], room: Room) -> Turns:
    willing = [member for member in members if not member.only_watching]
    if room.kind.is_hosted:
        willing.sort(key=_claim_to_a_seat)
    else:
        willing.sort(key=lambda member: (member.is_bot, bool(member.bot)))
    chosen = [each for each in willing if each.hosts_choice != HostsChoice.SITS_OUT][: room.seats]
    places = _places(members, chosen)
    waiting = [each for each in willing[len(chosen) :] if not each.is_bot]
    waiting.sort(key=lambda each: (not each.online, _place_after_the_deal(each)))
    return Turns(sorted(chosen, key=lambda member: places[member.pk]), waiting)


def _place_after_the_deal(member: Member) -> tuple[bool, datetime, int]:
    """Of those who come in or go out together, the first in is the first out."""
    since = member.seated_since or member.waiting_since
    return member.seated_since is not None, since, member.position


def _claim_to_a_seat(member: Member) -> tuple[float, ...]:
    """The least is the strongest. Someone offline keeps their wait for when they are back."""
    if member.is_bot:
        return (2, bool(member.bot), member.position)
    if member.hosts_choice == HostsChoice.SITS_OUT:
        return (3, member.position)
    rank = (member.hosts_choice != HostsChoice.PLAYS, not member.online)
    if member.seated_since:
        return (*rank, 1, -member.seated_since.timestamp(), member.position)
    return (*rank, 0, member.waiting_since.timestamp(), member.position)


def _places(members: Sequence[Member], chosen: list[Member]) -> dict[int, int]:
    """Whoever comes in changes places with someone who goes out, so that nobody else moves."""
    places = {member.pk: member.position for member in members}
    if len(chosen) < len(members):
        ids = {member.pk for member in chosen}
        coming = [
            each for each in members if each.pk in ids and not (each.has_chair or each.is_bot)
        ]
        going = [each for each in members if each.pk not in ids and each.has_chair]
        for one, other in zip(coming, going, strict=False):
            places[one.pk], places[other.pk] = other.position, one.position
    return places


def seat(members: list[Member], lineup: Sequence[Member]) -> None:
    """Gives these the chairs, in this order. The caller saves `position` and `has_chair`."""
    places = _places(members, list(lineup))
    ordered = sorted(places[member.pk] for member in lineup)
    places |= {member.pk: place for member, place in zip(lineup, ordered, strict=True)}
    for member in members:
        member.position = places[member.pk]
        member.has_chair = member in lineup and not member.is_bot
    members.sort(key=lambda member: member.position)


def note_deal(members: list[Member], lineup: Sequence[Member]) -> None:
    seat(members, lineup)
    people = [member for member in members if not (member.is_bot or member.is_at_second_table)]
    now = timezone.now()
    people.sort(key=_place_after_the_deal)
    for number, person in enumerate(people, start=-len(people)):
        if person in lineup:
            person.seated_since = person.seated_since or now + number * _TICK
        elif person.seated_since or person.only_watching:
            person.seated_since, person.waiting_since = None, now + number * _TICK
        person.hosts_choice = ""
    Member.objects.bulk_update(members, ["position", "has_chair", *PLACE_IN_LINE])


def place_on_arriving(room: Room, former: Member | None) -> dict[str, object]:
    """Someone who is back before the next deal has lost nothing by going, and gained nothing."""
    left_at = former.left_at if former else None
    is_tonight = left_at and left_at > room.evening_began_at
    if is_tonight and not room.games.filter(started_at__gt=left_at).exists():
        return {"has_chair": False}
    afresh = {"waiting_since": timezone.now(), "seated_since": None, "hosts_choice": ""}
    return {**afresh, "has_chair": False}
