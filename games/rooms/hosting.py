"""What only the host may do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games import engine
from games.bots.roster import VERSIONS
from games.engine.chance import SYSTEM_RANDOM
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.errors import ForbiddenError, RefusedError, check_unchanged
from games.live import one_clock, play, two_tables
from games.live.changes import changing_table
from games.live.table import ChangingTable, LiveTable, Notice, read_table
from games.models import HostsChoice, Member, Parting, Room
from games.rooms import admission, earshot, evenings, last_table, membership, remote_bots

BARRED_FOR = timedelta(minutes=10)
CHANGEABLE_DURING_A_GAME = ("name", "is_public", "chat", "accounts_only")
# Whoever comes first hosts a kept room for the evening, and that could be anyone with its link.
LASTING = {"name", "is_public", "chat", "accounts_only", "allow_spectators"}


def may_make_lasting_changes(room: Room, member: Member) -> bool:
    return member.is_cohost or not (room.is_kept or member.is_deputy)


def check_host(table: LiveTable, user_id: int) -> None:
    if not table.member(user_id).is_in_charge:
        raise ForbiddenError(_("Only the host can do that."))


@contextmanager
def as_host(room_id: int, user_id: int) -> Iterator[ChangingTable]:
    with changing_table(room_id) as table:
        check_host(table, user_id)
        yield table


def start_game(room_id: int, user_id: int) -> None:
    if home_id := Room.objects.filter(pk=room_id).values_list("parent", flat=True).first():
        with as_host(home_id, user_id) as home:
            _show_out_unwelcome(home)
    with as_host(room_id, user_id) as table:
        deal_next_game(table)


def deal_next_game(table: ChangingTable) -> None:
    if table.running:
        raise RefusedError(_("A game is already being played."))
    if table.room.kind.is_hosted and table.host:
        admission.check_may_play(table.host.user)
    _show_out_unwelcome(table)
    evenings.note_use(table)
    if table.room.kind.is_hosted:
        remote_bots.show_out_absent(table)
    busy = sit_out_the_busy(table)
    membership.release_spare_bots(table)
    remote_bots.check_all_know_the_rules(table)
    for person in table.people:
        membership.refresh_name(table, person)
    lineup = table.lineup
    if busy and len(lineup) < MIN_PLAYERS:
        raise one_clock.refusal_for(busy[0])
    wording = gettext_noop("%(name)s is playing another timed game, and sits this one out.")
    table.notices += [Notice(wording, member.name) for member in busy]
    if len(lineup) < MIN_PLAYERS:
        raise RefusedError(_("A game needs at least three players. Add a bot or invite a friend."))
    dealer = _next_dealer(table, lineup)
    play.begin_game(table, lineup, engine.deal(table.room.rules, len(lineup), dealer), dealer)
    last_table.note_lineup(table)


def sit_out_the_busy(table: ChangingTable) -> list[Member]:
    """For the deal that follows, which clears the choice. They keep their place in the line."""
    if not table.room.kind.is_hosted:
        return []
    busy = one_clock.busy_among((each for each in table.here if not each.only_watching), table.room)
    for member in busy:
        member.hosts_choice = HostsChoice.SITS_OUT
    return busy


def _next_dealer(table: LiveTable, lineup: list[Member]) -> int:
    """The first player left of the last dealer who is dealt in again, or else anyone."""
    seats = {member.pk: seat for seat, member in enumerate(lineup)}
    if table.deal and (last := table.deal.game.dealer) is not None:
        for player in table.deal.players[last + 1 :] + table.deal.players[: last + 1]:
            if player.member_id in seats:
                return seats[player.member_id]
    return SYSTEM_RANDOM.randrange(len(lineup))


def change_settings(
    room_id: int,
    user_id: int,
    values: Mapping[str, object],
    read: Mapping[str, object] | None = None,
) -> None:
    with as_host(room_id, user_id) as table:
        check_unchanged(table.room, values, read)
        changed = [name for name, value in values.items() if getattr(table.room, name) != value]
        if "name" in values and table.room.has_default_name:
            changed.append("name")  # Even the same words are now theirs.
        if table.running and not set(changed) <= set(CHANGEABLE_DURING_A_GAME):
            raise RefusedError(_("The rules can be changed only between games."))
        if table.room.kind.is_for_members and values.get("is_public"):
            raise RefusedError(_("A club’s room is for its members, so it cannot be in the lobby."))
        if (
            not may_make_lasting_changes(table.room, table.member(user_id))
            and set(changed) & LASTING
        ):
            raise ForbiddenError(_("Only the room’s owner or a co-host can change that."))
        if values.get("is_public") and any(person.shares_with_id for person in table.people):
            raise RefusedError(_("Two people share a phone here, so the room must stay private."))
        before = copy(table.room)
        for name in changed:
            setattr(table.room, name, values[name])
        if _lets_more_in(before, table.room):
            earshot.note_widening(table.room)
        if "accounts_only" in changed:
            check_not_shutting_out_self(table.room, table.member(user_id).user)
            _show_out_unwelcome(table)
        if "name" in changed:
            if table.room.name_is_fixed:
                raise RefusedError(
                    _("A moderator or an organiser chose this room’s name, and it stays.")
                )
            table.room.named_by_id, table.room.has_default_name = user_id, False
        table.room.save(update_fields=[*changed, "named_by", "has_default_name"])
        membership.release_spare_bots(table)
        if table.room.rules != before.rules:
            remote_bots.check_all_know_the_rules(table)
        if changed:
            last_table.note_settings(table, changed)
            table.notices.append(Notice(gettext_noop("The room’s settings have changed.")))


def _lets_more_in(before: Room, after: Room) -> bool:
    return (
        after.is_public > before.is_public
        or after.accounts_only < before.accounts_only
        or (not before.allow_spectators and (after.allow_spectators or after.seats > before.seats))
    )


def add_seats(room_id: int, user_id: int) -> None:
    """As many as there are people who want one, up to a full table."""
    table = read_table(room_id)
    wanted = min(MAX_PLAYERS, sum(not member.only_watching for member in table.here))
    change_settings(room_id, user_id, {"seats": max(wanted, table.room.seats)})


def check_not_shutting_out_self(room: Room, host: User | None) -> None:
    if room.accounts_only and host and host.is_guest:
        raise RefusedError(_("You are a guest yourself. Sign up first, to keep guests out."))


def _show_out_unwelcome(table: ChangingTable) -> None:
    for person in admission.unwelcome(table):
        membership.depart(table, person, Parting.SHUT_OUT)


def add_bot(room_id: int, user_id: int, policy: str) -> None:
    with as_host(room_id, user_id) as table:
        if policy not in VERSIONS:
            raise RefusedError(_("There is no such bot."))
        _check_seat_for_bot(table)
        _announce_bot(table, membership.add_bot(table, policy))
        last_table.note_lineup(table)


def invite_bot(room_id: int, user_id: int, name: str) -> None:
    """Seat somebody's own bot."""
    with as_host(room_id, user_id) as table:
        _check_seat_for_bot(table)
        account = remote_bots.invitable(table, name, user_id)
        _announce_bot(table, membership.add_remote_bot(table, account.user))


def _check_seat_for_bot(table: LiveTable) -> None:
    if table.running:
        raise RefusedError(_("Bots can be added only between games."))
    if len(table.lineup) >= table.room.seats:
        raise RefusedError(_("Every seat is taken. Add seats in the room’s settings."))


def _announce_bot(table: ChangingTable, bot: Member) -> None:
    table.notices.append(Notice(gettext_noop("%(name)s (bot) joined."), bot.name))


def remove(room_id: int, user_id: int, member_id: int) -> None:
    # A bot at the second table is in that table only.
    bots_there = Member.objects.filter(pk=member_id, room__parent=room_id, stands_for=None)
    if second_id := bots_there.values_list("room", flat=True).first():
        with as_host(room_id, user_id), changing_table(second_id) as second:
            for bot in [member for member in second.members if member.pk == member_id]:
                second.notices.append(Notice(gettext_noop("%(name)s was removed."), bot.name))
                membership.depart(second, bot, Parting.HOST)
        return
    with as_host(room_id, user_id) as table:
        member = next((member for member in table.members if member.pk == member_id), None)
        if member is None or member.stands_for_id:
            raise RefusedError(_("They have already left."))
        if (member.is_host or member.is_cohost) and table.member(user_id).is_deputy:
            raise ForbiddenError(_("Only the host can do that."))
        if member.user_id == user_id:
            raise RefusedError(_("To go yourself, choose Leave room."))
        if member.is_cohost and member.online and user_id != table.room.owner_id:
            raise ForbiddenError(_("Only the room’s owner can remove a co-host who is online."))
        is_playing = table.running and table.running.seat_of(member) is not None
        is_playing = is_playing or two_tables.is_playing_there(member)
        if member.online and is_playing and not member.is_remote:
            raise RefusedError(_("A connected player cannot be removed during a game."))
        # Someone removed only because their connection failed may come straight back.
        if member.online and not member.is_remote:
            member.barred_until, member.barred_because = timezone.now() + BARRED_FOR, ""
            member.save(update_fields=["barred_until", "barred_because"])
        table.notices.append(Notice(gettext_noop("%(name)s was removed."), member.name))
        membership.depart(table, member, Parting.HOST)
        if member.bot:
            last_table.note_lineup(table)
