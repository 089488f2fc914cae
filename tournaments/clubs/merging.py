"""Making one person of two lines, and two again. A merged line and its entries forget nothing."""

from difflib import get_close_matches

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from tournaments.clubs.players import holding_events, keeping_list, line_in
from tournaments.events import drawing, entries, naming, people
from tournaments.events.lock import note, store
from tournaments.models import Club, ClubPlayer, Deed, Entry, EntryStatus, Event, MergedBy, Status

_SUGGESTIONS = 5
_BEST_STATUS_FIRST = (EntryStatus.IN, EntryStatus.WAITING, EntryStatus.OUT)


def merge(club_id: int, organiser: User, line_id: int, into_id: int) -> ClubPlayer:
    """Returns the line that is kept: the second, unless only the first has an account."""
    with keeping_list(club_id, organiser) as club, holding_events(club, line_id, into_id) as events:
        line, kept = line_in(club, line_id), line_in(club, into_id)
        if line.user_id:
            line, kept = kept, line
        if refusal := why_not_merge(line, kept):
            raise RefusedError(refusal)
        join(events, line, kept, organiser, MergedBy.ORGANISER)
    return kept


def played(listed: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that were given a seat, counting a place that a substitute has since taken."""
    return listed.filter(
        Q(seats__table__round__released_at__isnull=False)
        | Q(replaced_in__seats__table__round__released_at__isnull=False)
    ).distinct()


def event_of_both(one: ClubPlayer, other: ClubPlayer) -> Event | None:
    theirs = played(other.entries.all()).values("event")
    entry = played(one.entries.filter(event__in=theirs)).select_related("event").first()
    return entry.event if entry else None


def why_not_merge(one: ClubPlayer, other: ClubPlayer) -> str:
    if one == other:
        return _("Choose two different lines.")
    if one.user_id and other.user_id:
        return _("Each of these has its own account, so they cannot be merged.")
    if event := event_of_both(one, other):
        wording = _(
            "%(name)s and %(other)s both played in %(event)s on %(day)s. One person cannot hold "
            "two places, so they cannot be merged."
        )
        day = event.local_start.date().isoformat()
        return wording % {"name": one.name, "other": other.name, "event": event.name, "day": day}
    return ""


def join(
    events: dict[int, Event], line: ClubPlayer, kept: ClubPlayer, actor: User, how: MergedBy
) -> None:
    """Needs `holding_events`, and that nothing stands in the way."""
    held = {entry.event_id: entry for entry in kept.entries.all()}
    seated = set(played(Entry.objects.filter(club_player__in=(line, kept))))

    def worth(entry: Entry) -> tuple[bool, int, bool, bool]:
        status = -_BEST_STATUS_FIRST.index(EntryStatus(entry.status))
        return entry in seated, status, entry.checked_in, entry.user_id is not None

    for entry in line.entries.all():
        event, other = events[entry.event_id], held.get(entry.event_id)
        spare = min(entry, other, key=worth) if other else None
        if spare:
            _set_aside(event, spare, actor)
        if spare is not entry:
            entry.club_player, entry.entered_as_id = kept, entry.entered_as_id or line.pk
            entry.save(update_fields=["club_player", "entered_as"])
            # An account's name may be nothing like the one that the hall knew them by.
            if not kept.user_id:
                naming.name_after_line(event, [entry], kept)
        store(event)
    line.merged_into, line.merged_by = kept, how
    line.end_claim()
    line.save()
    if kept.is_retired and not line.is_retired:
        kept.is_retired = False
        kept.save(update_fields=["is_retired"])


def _set_aside(event: Event, spare: Entry, actor: User) -> None:
    # The waiting list may have moved since it was read.
    spare.refresh_from_db()
    spare.entered_as_id = spare.entered_as_id or spare.club_player_id
    spare.club_player, spare.status_before_merge = None, spare.status
    spare.status = EntryStatus.OUT
    spare.save()
    if spare.status_before_merge != EntryStatus.OUT:
        note(event, actor, Deed.SET_ASIDE, spare)
        drawing.discard_draft(event)
        entries.fill_from_waiting_list(event)


def split(club_id: int, organiser: User, line_id: int) -> ClubPlayer:
    """Gives a merged line back its entries, and the lines that had been merged into it."""
    with keeping_list(club_id, organiser) as club:
        lines = club.players.in_bulk()
        line = lines.get(line_id)
        if line is None or not line.merged_into_id:
            raise RefusedError(_("That line has been split off already."))
        kept = people.kept_line(line, lines)
        family = [pk for pk, each in lines.items() if people.kept_line(each, lines) is kept]
        with holding_events(club, *family) as events:
            line.merged_into, line.merged_by = None, ""
            line.save()
            own = [pk for pk in family if people.kept_line(lines[pk], lines) is line]
            for entry in kept.entries.filter(entered_as__in=own):
                _give_back(events[entry.event_id], entry, line)
            for spare in Entry.objects.filter(club_player=None, entered_as__in=family):
                owner = line if spare.entered_as_id in own else kept
                if not owner.entries.filter(event=spare.event_id).exists():
                    _restore(events[spare.event_id], spare, owner, organiser)
    return line


def _give_back(event: Event, entry: Entry, line: ClubPlayer) -> None:
    if event.is_online and entry.user_id:
        # Only the account can have played it.
        entry.entered_as = None
        entry.save()
        return
    entry.club_player, entry.user = line, None
    if entry.entered_as_id == line.pk:
        entry.entered_as = None
    entry.save()
    naming.name_after_line(event, [entry], line)
    store(event)


def _restore(event: Event, spare: Entry, line: ClubPlayer, organiser: User) -> None:
    spare.club_player = line
    if spare.entered_as_id == line.pk:
        spare.entered_as = None
    spare.status, spare.status_before_merge = spare.status_before_merge or spare.status, ""
    if spare.status != EntryStatus.OUT and not spare.seed and event.status != Status.OPEN:
        # The event began without them, and only an organiser adds someone late.
        spare.status = EntryStatus.OUT
    spare.save()
    if not line.user_id:
        naming.name_after_line(event, [spare], line)
    if spare.status != EntryStatus.OUT:
        note(event, organiser, Deed.ENTERED if spare.is_in else Deed.WAITLISTED, spare)
        drawing.discard_draft(event)
    store(event)


def lookalikes(line: ClubPlayer) -> list[ClubPlayer]:
    """Lines that may be the same person, spelt another way."""
    others = line.club.players.filter(merged_into=None).exclude(pk=line.pk)
    if line.user_id:
        others = others.filter(user=None)
    keys = set(others.values_list("key", flat=True))
    close = get_close_matches(line.key, keys, _SUGGESTIONS, cutoff=0.7)
    longer = sorted(key for key in keys if line.key in key.split() or key in line.key.split())
    found = others.filter(key__in=close + longer[:_SUGGESTIONS])
    return [other for other in found if not event_of_both(line, other)]


def doubles(club: Club) -> list[ClubPlayer]:
    """Lines without an account that have an account's very name, and never played beside it."""
    accounts = club.players.exclude(user=None)
    typed = club.players.filter(user=None, merged_into=None, key__in=accounts.values("key"))
    return [
        line
        for line in typed[: 4 * _SUGGESTIONS]
        if not all(event_of_both(line, other) for other in accounts.filter(key=line.key))
    ]
