"""Joining and leaving a room."""

from itertools import count

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.lookalikes import look_alike
from accounts.models import User
from accounts.posing import BOT_NAMES
from games.bots.roster import SEARCHING
from games.errors import RefusedError
from games.live import background, comings, passing, play, rotation
from games.live.broadcast import end_display_link
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, LiveTable, Notice
from games.live.two_tables import is_playing_there, second_table_of
from games.models import Member, Parting, Room
from games.rooms import admission, doubles, earshot, evenings, regulars
from games.rooms.seats import standing


def join(room_id: int, user: User, *, only_watching: bool = False) -> None:
    with changing_table(room_id) as table:
        if table.find(user.pk):
            raise NoChangeError
        comings.expect(table)
        let_in(table, user, only_watching=only_watching)


def let_in(
    table: ChangingTable, user: User, *, only_watching: bool = False, at_either_table: bool = True
) -> Member:
    if table.room.members.filter(user=user).exclude(seat_went_to=None).exists():
        raise RefusedError(_("You have a seat here, in another browser."))
    admission.check_admission(table, user, only_watching=only_watching)
    if twin := admission.twin_of(table, user):
        _check_may_replace(table, twin, user)
    only_watching = only_watching or table.room.kind.is_seated_by_keeper
    at_either_table &= twin is None
    member = add_person(table, user, only_watching=only_watching, at_either_table=at_either_table)
    standing.carry_over(table, regulars.other_rows_of(member), member)
    if twin:
        _replace(table, twin, member)
    table.notices.append(Notice(gettext_noop("%(name)s joined."), member.name))
    return member


def has_cards(table: LiveTable, member: Member) -> bool:
    return is_playing_there(member) or bool(table.running and table.running.still_plays(member))


def _check_may_replace(table: LiveTable, twin: Member, user: User) -> None:
    if has_cards(table, twin) or (user.is_guest and not twin.is_guest):
        raise RefusedError(_("You have a seat here, in another browser."))


def _replace(table: ChangingTable, twin: Member, member: Member) -> None:
    """One person never sits twice. They keep their place at the table, and in the line for it."""
    place = ["position", "has_chair", *rotation.PLACE_IN_LINE]
    for name in place:
        setattr(member, name, getattr(twin, name))
    member.save(update_fields=place)
    table.members.sort(key=lambda other: other.position)
    depart(table, twin, Parting.ELSEWHERE)
    refresh_name(table, member)


def add_person(
    table: ChangingTable,
    user: User,
    *,
    only_watching: bool = False,
    online: bool = True,
    at_either_table: bool = False,
) -> Member:
    former = table.room.members.filter(user=user).first()
    if table.room.kind.is_hosted:
        evenings.note_use(table)
        _clear_last_evenings_table(table)
    member, _created = table.room.members.update_or_create(
        user=user,
        defaults={
            "name": distinct_name(table, user.name),
            "position": _next_position(table),
            "is_host": table.host is None and table.room.kind.is_hosted,
            "only_watching": only_watching,
            "online": online,
            "unheard": earshot.unheard_by(table.room, user, former),
            "language": get_language() or "en",
            "seen_at": timezone.now(),
            "left_at": None,
            **rotation.place_on_arriving(table.room, former),
        },
    )
    table.members.append(member)
    if table.room.kind.is_hosted:
        regulars.enrol(member)
    if member.is_cohost and table.host and not table.host.is_cohost:
        make_host(table, member)
    if at_either_table:
        doubles.seat_newcomer(table, member)
    # Someone who is replacing themselves takes no bot's seat.
    if [person.regular_id for person in table.people].count(member.regular_id) == 1:
        release_spare_bots(table)
    return member


def add_bot(table: ChangingTable, policy: str, name: str = "") -> Member:
    name = name or next((free for free in BOT_NAMES if _is_distinct(table, free)), BOT_NAMES[0])
    if not table.room.kind.is_unattended:
        get_ready_for(policy)
    member = table.room.members.create(
        bot=policy, name=distinct_name(table, name), position=_next_position(table)
    )
    table.members.append(member)
    return member


def get_ready_for(policy: str) -> None:
    if policy in SEARCHING:
        transaction.on_commit(lambda: background.run_task_later(0, "games.tasks.wake_search"))


def add_remote_bot(table: ChangingTable, user: User) -> Member:
    member, _created = table.room.members.update_or_create(
        user=user,
        defaults={
            "name": distinct_name(table, user.name),
            "position": _next_position(table),
            "is_remote": True,
            "seen_at": timezone.now(),
            "left_at": None,
        },
    )
    table.members.append(member)
    return member


def release_spare_bots(table: ChangingTable) -> None:
    """A bot gives up its seat to a person, though never in the middle of a game."""
    if not table.running and table.room.kind.is_hosted:
        lineup = table.lineup
        for bot in [member for member in table.members if member.is_bot and member not in lineup]:
            depart(table, bot)


def set_only_watching(room_id: int, user_id: int, *, only_watching: bool) -> None:
    with changing_table(room_id) as table:
        member = table.member(user_id)
        if table.room.kind.is_seated_by_keeper:
            raise RefusedError(_("The tournament decides who plays at this table."))
        if only_watching and not table.room.allow_spectators:
            raise RefusedError(_("This room does not allow spectators."))
        if member.only_watching and not only_watching:
            member.position, member.has_chair = _next_position(table), False
            member.waiting_since = timezone.now()
            table.members.sort(key=lambda other: other.position)
        member.only_watching = only_watching
        member.save(update_fields=["only_watching", "position", "has_chair", "waiting_since"])
        release_spare_bots(table)


def leave(room_id: int, user_id: int, *, is_alone: bool = False) -> None:
    """From a second table too, it is the whole room that they leave, with all on their phone."""
    home_id = Room.objects.filter(pk=room_id).values_list("parent", flat=True).first()
    with changing_table(home_id or room_id) as table:
        if (member := table.find(user_id)) is None:
            raise NoChangeError
        comings.expect(table)
        for each in [member] if is_alone else table.on_the_phone_of(member)[::-1]:
            table.notices.append(Notice(gettext_noop("%(name)s left."), each.name))
            depart(table, each)


def depart(table: ChangingTable, member: Member, because: Parting | None = None) -> None:
    """Take a member out of the room and its game. The last person to go ends its evening."""
    if member.is_at_second_table:
        _leave_second_table(table, member, because)
    if because and because is not Parting.ABSENCE and (deal := table.running):
        seat = deal.seat_of(member)
        if seat is not None and not deal.players[seat].leaving:
            member.removed_from = deal.game.key
    if not member.is_bot and admission.is_full(table):
        earshot.note_widening(table.room)
    # Whoever must stay out may not watch on a TV instead.
    if because is Parting.SHUT_OUT or (because is Parting.HOST and member.online):
        end_display_link(table, made_by=member)
    passing.part(table, member)
    play.withdraw(table, member)
    member.forerunners.update(seat_went_to=None)
    was_host = member.is_host
    member.left_at, member.is_host = timezone.now(), False
    member.left_because, member.missed_handover = because or "", False
    member.save(
        update_fields=["left_at", "left_because", "removed_from", "is_host", "missed_handover"]
    )
    table.members.remove(member)
    table.departed.append(member)
    if not table.people and table.room.kind.closes_when_empty:
        _close_or_sleep(table)
        if remote := next((other for other in table.members if other.is_remote), None):
            depart(table, remote)
    elif was_host and table.people:
        _lift_blocks_of(table, member)
        make_host(table, best_host(table))


def _leave_second_table(table: ChangingTable, member: Member, because: Parting | None) -> None:
    if room := second_table_of(table.room):
        with changing_table(room.pk) as second:
            second.notices += [each for each in table.notices if each.name == member.name]
            for double in [each for each in second.people if each.stands_for_id == member.pk]:
                depart(second, double, because)
    member.is_at_second_table = False
    member.save(update_fields=["is_at_second_table"])


def _clear_last_evenings_table(table: ChangingTable) -> None:
    """Pages that were left open at a second table would keep it for ever."""
    room = second_table_of(table.room) if table.is_split else None
    if room and room.created_at < table.room.evening_began_at:
        with changing_table(room.pk) as second:
            if not second.running:
                for double in second.people:
                    depart(second, double)


def _close_or_sleep(table: ChangingTable) -> None:
    if table.room.is_kept:
        evenings.put_to_sleep(table)
    else:
        table.room.closed_at = timezone.now()
        table.room.save(update_fields=["closed_at"])


def _lift_blocks_of(table: ChangingTable, former_host: Member) -> None:
    """Only the host's blocks keep anyone out, unless the room is kept."""
    if not table.room.is_kept and former_host.user and former_host.user.blocks.exists():
        earshot.note_widening(table.room)


def best_host(table: LiveTable) -> Member:
    lineup = table.lineup
    # A phone's buttons are its owner's.
    carried = {person.shares_with_id for person in table.people}
    return min(
        table.people,
        key=lambda p: (not p.online, p.pk in carried, not p.is_cohost, p not in lineup),
    )


def make_host(table: ChangingTable, member: Member) -> None:
    if former := table.host:
        former.is_host, former.missed_handover = False, not former.online
        former.save(update_fields=["is_host", "missed_handover"])
        _lift_blocks_of(table, former)
    member.is_host, member.missed_handover = True, not member.online
    member.save(update_fields=["is_host", "missed_handover"])
    table.notices.append(Notice(gettext_noop("%(name)s is now the host."), member.name))
    table.notices.append(Notice(gettext_noop("You are now the host."), only_for=member))
    for person in table.people:
        if not person.online:
            tell_host_of_absence(table, person)


def tell_of_missed_handover(table: ChangingTable, member: Member) -> None:
    member.missed_handover = False
    member.save(update_fields=["missed_handover"])
    if member.is_host:
        table.notices.append(Notice(gettext_noop("You are now the host."), only_for=member))
    elif table.host:
        wording = gettext_noop("While you were offline, %(name)s became the host.")
        table.notices.append(Notice(wording, table.host.name, only_for=member))


def tell_host_of_absence(table: ChangingTable, person: Member) -> None:
    has_seat = table.running.still_plays(person) if table.running else person in table.lineup
    if has_seat and table.host:
        wording = gettext_noop("%(name)s has gone offline. You can remove them under People.")
        table.notices.append(Notice(wording, person.name, only_for=table.host, about=person))


def refresh_name(table: ChangingTable, person: Member) -> None:
    if (name := name_due(table, person)) != person.name:
        person.name = name
        person.save(update_fields=["name"])


def refresh_names_of(user: User, **kwargs: object) -> None:
    for room_id in (
        user.memberships.filter(left_at=None).order_by("room").values_list("room", flat=True)
    ):
        with changing_table(room_id) as table:
            person = table.find(user.pk)
            if person is None or name_due(table, person) == person.name:
                raise NoChangeError
            refresh_name(table, person)


def name_due(table: LiveTable, person: Member) -> str:
    """Their latest nickname, though a player keeps the old one to the end of the game."""
    assert person.user is not None
    if table.running and table.running.seat_of(person) is not None:
        return person.name
    if person.stands_for_id:
        return table.home_row(person).name
    return distinct_name(table, person.user.name, of=person)


def distinct_name(table: LiveTable, name: str, *, of: Member | None = None) -> str:
    """Two people called Ali would be one person by ear, so the second is "Ali 2"."""
    candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if _is_distinct(table, candidate, of))


def _is_distinct(table: LiveTable, name: str, of: Member | None = None) -> bool:
    return not any(look_alike(name, member.name) for member in table.members if member != of)


def _next_position(table: LiveTable) -> int:
    last: int = table.room.members.aggregate(last=Max("position", default=0))["last"]
    return last + 1
