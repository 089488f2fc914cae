"""Correcting and deleting a name that an organiser entered, in the event and in the club's list."""

from collections.abc import Iterable, Mapping

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.errors import RefusedError, check_unchanged
from tournaments.events import entries, people
from tournaments.events.acting import entry_in, organising
from tournaments.events.lock import locked_event, note, store
from tournaments.models import ClubPlayer, Deed, Entry, Event, Status


def rename(
    event_id: int,
    organiser: User,
    entry_id: int,
    name: str,
    read: Mapping[str, object] | None = None,
    *,
    someone_else: bool = False,
) -> Entry:
    """A name that the club knows makes the entry that person's. A new one respells their line."""
    with organising(event_id, organiser) as event:
        entry, roll = entry_in(event, entry_id), people.Roll(event)
        check_unchanged(entry, ["name"], read)
        line = roll.lines.get(entry.club_player_id or 0)
        if entry.user or entry.bot or not entry.name or line is None:
            raise RefusedError(_("Only a player without an account can be renamed."))
        called = roll.line_called(name)
        is_own = called is not None and people.kept_line(called, roll.lines) is line
        is_known = called is not None or roll.member_called(name) is not None
        respells = is_own or not (is_known or someone_else)
        if respells:
            rename_line(line, name)
            name_after_line(event, [entry], line)
        else:
            _give_entry_to(roll, entry, name)
            people.forget_if_stray(line)
        note(event, organiser, Deed.RENAMED, entry)
    if respells:
        spread_name(line)
    return entry


def _give_entry_to(roll: people.Roll, entry: Entry, name: str) -> None:
    other = roll.entry_for(name)
    if other.pk:
        wording = _(
            "%(name)s is in this event too. If they are one person, merge the two in the club’s "
            "list of players."
        )
        raise RefusedError(wording % {"name": other.name})
    people.keep_lines([other])
    entry.club_player, entry.entered_as, entry.name = (
        other.club_player,
        other.entered_as,
        other.name,
    )
    # An account's entry opens an unlisted event's replays, which a correction must not.
    entry.user = None if roll.event.is_over else other.user
    entry.save()


def rename_line(line: ClubPlayer, name: str) -> None:
    if line.user_id:
        raise RefusedError(_("Only a player without an account can be renamed."))
    taken = _("“%(name)s” is on the club’s list already. If they are one person, merge the two.")
    others = ClubPlayer.objects.filter(club=line.club_id, key=name_key(name)).exclude(pk=line.pk)
    if others.filter(merged_into=line).exists():
        wording = _(
            "“%(name)s” is merged into this line. Split it off, and merge keeping that name."
        )
        raise RefusedError(wording % {"name": name})
    if name_key(name) != line.key and others.exists():
        raise RefusedError(taken % {"name": name})
    try:
        with transaction.atomic():
            line.call(name).save(update_fields=["name", "key"])
    except IntegrityError:
        raise RefusedError(taken % {"name": name}) from None


def name_after_line(event: Event, own: Iterable[Entry], line: ClubPlayer) -> None:
    for entry in own:
        others = event.entries.exclude(pk=entry.pk).filter(status_before_merge="")
        taken = set(map(name_key, others.values_list("name", flat=True)))
        entry.name = people.numbered(line.name, taken)
        entry.save(update_fields=["name"])


def spread_name(line: ClubPlayer) -> None:
    """Call with no event's lock: it takes each in turn."""
    for event_id in list(line.entries.values_list("event", flat=True)):
        with locked_event(event_id) as event:
            if current := ClubPlayer.objects.filter(pk=line.pk).first():
                name_after_line(event, current.entries.filter(event=event), current)
                store(event)


def delete(event_id: int, organiser: User, entry_id: int) -> None:
    """As if it had never been entered. The log says only that a name went."""
    with organising(event_id, organiser) as event:
        if event.status != Status.OPEN:
            raise RefusedError(_("This event has started, so withdraw them instead."))
        entry, lines = entry_in(event, entry_id), event.club.players.in_bulk()
        spares = [
            spare
            for spare in event.entries.filter(club_player=None, entered_as__isnull=False)
            if people.kept_line(lines[spare.entered_as_id or 0], lines).pk == entry.club_player_id
        ]
        going = [entry, *entry.predecessors.all(), *spares]
        event.entries.filter(pk__in=[each.pk for each in going]).delete()
        for each in going:
            people.forget_if_stray(lines.get(each.club_player_id or 0))
        note(event, organiser, Deed.DELETED)
        entries.fill_from_waiting_list(event)
