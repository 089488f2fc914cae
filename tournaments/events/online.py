"""Online tables: opens their rooms, deals when the players are there, and collects the results.

Results are fetched from the games rather than sent by them, so a process may die at any moment.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Switches
from games import door, engine
from games.door import DEFAULT_BOT, ChangingTable, changing_table
from games.engine.record import record_from_json
from games.engine.rules import MIN_PLAYERS
from games.models import Game, Member, Parting, Player, Room, TableRules
from tournaments.events import crowds, no_shows, tally
from tournaments.events.lock import locked_event, note, store
from tournaments.formats.scoring import Finish
from tournaments.models import Deed, Entry, EntryStatus, Event, Seat, Status, Table

# Time to read the last result, or to find one's bearings, before a deal.
_BREATHER_SECONDS = 8
_TABLES_AT_ONCE = 10
_CALLED_IN_A_SECOND = 125


def dealer_of(game_number: int, size: int) -> int:
    return (game_number - 2) % size


def tend_tables(event_id: int) -> None:
    """A few tables to a transaction, so that a large round holds up nothing else for long."""
    event = Event.objects.get(pk=event_id)
    if _unopened(event).exists():
        with locked_event(event_id) as event:
            open_rooms(event)
    due = list(_needing_attention(event, _in_play(event)))
    if due and crowds.is_still_arriving(_in_play(event)):
        due = list(Table.objects.filter(pk__in=due).exclude(game=None).values_list("pk", flat=True))
    for first in range(0, len(due), _TABLES_AT_ONCE):
        with locked_event(event_id) as event:
            batch = _in_play(event).filter(pk__in=due[first:][:_TABLES_AT_ONCE])
            still_due = list(_needing_attention(event, batch))
            tables = Table.objects.select_related("round", "room").filter(pk__in=still_due)
            if sum(_tend_unless_stuck(event, table) for table in tables):
                store(event)


def _tend_unless_stuck(event: Event, table: Table) -> bool:
    with door.unless_stuck():
        _tend(event, table)
        return True
    # Nobody could arrive at it, so nobody is a no-show.
    if began_by := _grace_is_over_if_begun_by(event):
        restart_waits(Table.objects.filter(pk=table.pk, waiting_since__lte=began_by))
    return False


def _in_play(event: Event) -> QuerySet[Table]:
    if not (event.is_online and event.status == Status.RUNNING):
        return Table.objects.none()
    return Table.objects.filter(
        round__event=event, round__released_at__isnull=False, finished_at=None
    )


def _may_begin_games(event: Event) -> bool:
    return not event.is_paused and Switches.current().new_games_allowed


def _unopened(event: Event) -> QuerySet[Table]:
    return _in_play(event).filter(room=None) if _may_begin_games(event) else Table.objects.none()


def _needing_attention(event: Event, unfinished: QuerySet[Table]) -> QuerySet[Table, int]:
    due = Q(game__finished_at__isnull=False) | Q(game=None, room__closed_at__isnull=False)
    if _may_begin_games(event):
        breather = timedelta(seconds=_BREATHER_SECONDS * settings.TABLE_PAUSE_FACTOR)
        expected = Seat.objects.filter(is_absent=False, entry__status=EntryStatus.IN, entry__bot="")
        # A table keeps the timer that it opened with.
        undealt = expected.filter(table__in=unfinished.filter(game=None, room__turn_seconds__gt=0))
        busy = door.on_the_clock(undealt.values_list("entry__user", flat=True))
        is_here = Q(member__online=True, member__left_at=None) & ~Q(entry__user__in=busy)
        awaited = expected.filter(table=OuterRef("pk")).exclude(is_here)
        ready = ~Exists(awaited) & Q(waiting_since__lte=timezone.now() - breather)
        if began_by := _grace_is_over_if_begun_by(event):
            ready |= Q(waiting_since__lte=began_by)
        due |= Q(game=None) & ready
    return unfinished.filter(due, room__isnull=False).values_list("pk", flat=True)


def _grace_is_over_if_begun_by(event: Event) -> datetime | None:
    up_until = door.known_up_until()
    return up_until - timedelta(minutes=event.grace_minutes) if up_until else None


def _tend(event: Event, table: Table) -> None:
    assert table.room is not None
    if table.game:
        collect(event, table, table.game)
    elif table.room.closed_at:
        tally.call_off_the_rest(event, table)
        note(event, None, Deed.TABLE_ENDED, at=table)
    else:
        _deal(event, table, table.room)
    if table.finished_at:
        close_room(table)


def open_rooms(event: Event) -> None:
    """A whole round's, in the same few queries at any size."""
    tables = list(_unopened(event).select_related("round"))
    if not tables:
        return
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(table__in=tables).select_related("entry__user"):
        seats[seat.table_id].append(seat)
    with translation.override(settings.LANGUAGE_CODE):  # Not that of the organiser who released.
        rooms = [_room_for(event, table, len(seats[table.pk])) for table in tables]
    taken = [[seat for seat in seats[table.pk] if _has_a_chair(seat.entry)] for table in tables]
    expected = [[_expected_for(seat.entry) for seat in each] for each in taken]
    members = door.open_seated_rooms(list(zip(rooms, expected, strict=True)))
    _link(Seat, "member_id", zip(chain(*taken), chain(*members), strict=True))
    _link(Table, "room_id", zip(tables, rooms, strict=True))
    # A crowd is called a few at a time, and play begins once it is in.
    calling = timedelta(seconds=sum(map(len, taken)) // _CALLED_IN_A_SECOND)
    opened = Table.objects.filter(pk__in=[table.pk for table in tables])
    opened.update(waiting_since=timezone.now() + calling * settings.TABLE_PAUSE_FACTOR)
    door.changed("calls")
    store(event)


def _link(model: type[Model], column: str, pairs: Iterable[tuple[Model, Model]]) -> None:
    """`bulk_update` takes half a second to build its statement for a thousand rows."""
    if values := ", ".join(f"({row.pk:d}, {linked.pk:d})" for row, linked in pairs):
        with connection.cursor() as cursor:
            cursor.execute(
                f"UPDATE {model._meta.db_table} SET {column} = pairs.column2"
                f" FROM (VALUES {values}) AS pairs WHERE id = pairs.column1"
            )


def _room_for(event: Event, table: Table, players: int) -> Room:
    room = Room(
        kind_name="event_table",
        round_number=table.round.number,
        table_number=None if table.round.is_final else table.number,
        event_url=event.get_absolute_url(),
        is_unlisted=event.is_unlisted,
        seats=event.table_size if table.round.deals else max(players, MIN_PLAYERS),
        **{field.name: getattr(event, field.name) for field in TableRules._meta.fields},
    )
    room.name = room.title
    return room


def _has_a_chair(entry: Entry) -> bool:
    return bool(entry.bot or (entry.user and entry.is_in))


def _expected_for(entry: Entry) -> door.Expected:
    if entry.bot or entry.user is None:
        return door.Expected(entry.name, bot=entry.bot)
    return door.Expected(entry.user.name, entry.user)


def _give_chair(live: ChangingTable, seat: Seat) -> None:
    entry = seat.entry
    if entry.bot:
        seat.member = door.add_bot(live, entry.bot, entry.name)
    elif entry.user and entry.is_in:
        watching = live.find(entry.user.pk)
        seat.member = watching or door.add_person(live, entry.user, online=False)
    else:
        seat.member = None
    seat.save()


def change_occupant(seat: Seat) -> None:
    """The seat's entry is now someone else, who plays from the next deal."""
    table = seat.table
    if table.room_id is None or table.finished_at:
        return
    with changing_table(table.room_id) as live:
        if former := next((m for m in live.members if m.pk == seat.member_id), None):
            door.depart(live, former, Parting.REPLACED)
        _give_chair(live, seat)
    table.waiting_since = timezone.now()
    table.save()


def _deal(event: Event, table: Table, room: Room) -> None:
    number = tally.games_left(event, table)[0]
    with changing_table(room.pk) as live:
        kept = _kept_away(table, live)
        began_by, since = _grace_is_over_if_begun_by(event), table.waiting_since
        if kept and not (began_by and since and since <= began_by):
            return  # Another table has only just dealt them in.
        present = _call_the_roll(event, table, live, kept)
        if not present and kept:
            table.waiting_since = timezone.now()
            table.save()
            return
        if not present:
            tally.call_off_the_rest(event, table)
            return
        for seat in kept:
            note(event, None, Deed.KEPT_AWAY, seat.entry, at=table, game=number)
        chairs: list[Seat | None]
        if table.round.deals:
            setup = record_from_json(table.round.deals[number - 1]).setup
            by_position = {seat.position: seat for seat in present}
            chairs = [by_position.get(position) for position in range(len(setup.hands))]
        else:
            chairs = [*present, *[None] * (MIN_PLAYERS - len(present))]
            setup = engine.deal(room.rules, len(chairs), dealer_of(number, len(chairs)))
        lineup = _with_stand_ins(live, chairs)
        door.begin_game(
            live, lineup, setup, dealer_of(number, len(chairs)), sealed=bool(table.round.deals)
        )
    assert live.deal is not None
    table.game, table.lineup = live.deal.game, [seat and seat.entry_id for seat in chairs]
    table.save()


def _kept_away(table: Table, live: ChangingTable) -> list[Seat]:
    """Those whom another timed table has kept from this one. They miss a game, and stay in."""
    expected = table.seats.filter(is_absent=False, entry__status=EntryStatus.IN, entry__bot="")
    seats = list(expected.select_related("entry"))
    members = {each.pk: each for each in live.members if each.pk in {s.member_id for s in seats}}
    busy = {member.user_id for member in door.busy_among(members.values(), live.room)}
    here = {member.user_id for member in members.values() if member.online}
    missing = {seat.entry.user_id for seat in seats} - here
    if not (missing or busy):
        return []
    during_the_wait = Q(game__finished_at=None) | Q(game__finished_at__gte=table.waiting_since)
    played = Player.objects.filter(
        during_the_wait, user__in=missing, leaving=False, game__room__turn_seconds__gt=0
    ).exclude(game__room=live.room)
    waiting = Seat.objects.filter(
        entry__user__in=missing,
        member__online=True,
        member__left_at=None,
        table__finished_at=None,
        table__room__closed_at=None,
    )
    busy |= {*played.values_list("user", flat=True), *waiting.values_list("entry__user", flat=True)}
    return [seat for seat in seats if seat.entry.user_id in busy]


def _call_the_roll(event: Event, table: Table, live: ChangingTable, kept: list[Seat]) -> list[Seat]:
    """Whoever is not here by now forfeits the table's remaining games, and is withdrawn."""
    members, present = {member.pk: member for member in live.members}, []
    expected = table.seats.filter(is_absent=False).exclude(pk__in=[seat.pk for seat in kept])
    for seat in expected.select_related("entry"):
        entry, member = seat.entry, members.get(seat.member_id or 0)
        if entry.is_in and member and member.online:
            seat.member = member
            if member.only_watching:
                member.only_watching = False
                member.save(update_fields=["only_watching"])
            present.append(seat)
            continue
        seat.is_absent = True
        seat.save()
        if member:
            door.depart(live, member, Parting.NO_SHOW)
        if entry.is_in:
            entry.status = EntryStatus.OUT
            entry.save()
            note(event, None, Deed.NO_SHOW, entry, at=table)
            no_shows.tell(event, entry, table)
    return present


def _with_stand_ins(live: ChangingTable, chairs: list[Seat | None]) -> list[Member]:
    seated = [seat.member if seat else None for seat in chairs]
    spare = [member for member in live.members if member.bot and member not in seated]
    return [
        member or (spare.pop(0) if spare else door.add_bot(live, DEFAULT_BOT, _("Stand-in")))
        for member in seated
    ]


def collect(event: Event, table: Table, game: Game) -> None:
    """A stopped game is dealt again, unless it is a duplicate deal, which has now been seen."""
    number, lineup = tally.games_left(event, table)[0], table.lineup
    table.game, table.lineup, table.waiting_since = None, [], timezone.now()
    table.save()
    if game.is_aborted:
        note(event, None, Deed.GAME_STOPPED, at=table, game=number)
    if not game.is_aborted:
        finishes = [
            # Dropping out is last, however many do it.
            Finish(entry_id, len(lineup) if player.dropped else player.place, player.lost)
            for entry_id, player in zip(lineup, game.players.all(), strict=True)
        ]
        tally.write_result(event, table, number, finishes, game)
    elif table.round.deals:
        present = [Finish(entry_id, None, False) for entry_id in lineup]
        tally.write_result(event, table, number, present, was_played=False)


def close_room(table: Table) -> None:
    """Stops any game in it. Those inside may stay and talk, and nobody else comes in."""
    if table.room_id is None:
        return
    with changing_table(table.room_id) as live:
        door.abort_game(live)
        live.room.closed_at = live.room.closed_at or timezone.now()
        live.room.save(update_fields=["closed_at"])


def restart_every_wait(**kwargs: Any) -> None:
    """Nobody is a no-show for time when the site was down."""
    restart_waits(Table.objects.filter(round__event__status=Status.RUNNING))


def restart_waits(tables: QuerySet[Table]) -> None:
    waiting = tables.filter(finished_at=None, game=None, waiting_since__isnull=False)
    # Outside the event's lock, waiting for a row could deadlock with it, or stop every clock.
    with transaction.atomic():
        free = waiting.select_for_update(of=["self"], no_key=True, skip_locked=True).order_by()
        Table.objects.filter(pk__in=free).update(waiting_since=timezone.now())
