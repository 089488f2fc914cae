"""Who is meant by a name or an account. Every way into an event asks `Roll`, under its lock.

    roll = Roll(event)
    entry = roll.entry_for("Zoya")   # writes nothing, so a preview may use it
    entry.pk                         # set if they have an entry here, in any status
    entries.admit(event, actor, entry, ...)   # or, for many: keep_lines(new), then bulk_create

The database refuses a second entry for a line, so no caller can give anyone two places.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from accounts.queries import built_once, first
from games.errors import RefusedError
from tournaments.events import marks
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models import Club, ClubPlayer, Entry, EntryStatus, Event, MergedBy, Role
from tournaments.models.club import BELONGING

# Counting those who wait or have withdrawn.
MAX_ENTRIES = 2 * MAX_ENTRANTS
MAX_LINES_WITHOUT_ACCOUNTS = 5000


def _numberings(name: str) -> Iterator[str]:
    return (f"{name} {number}" if number > 1 else name for number in count(1))


def numbered(name: str, taken: set[str]) -> str:
    """The second Ali is "Ali 2", so that a printed seating can tell them apart."""
    return next(each for each in _numberings(name) if name_key(each) not in taken)


def is_numbering_of(key: str, plain_key: str) -> bool:
    stem, _space, number = key.rpartition(" ")
    return key == plain_key or (stem == plain_key and number.isdecimal())


def kept_line(line: ClubPlayer, lines: Mapping[int, ClubPlayer]) -> ClubPlayer:
    """The line that this one has been merged into, however many merges away."""
    while line.merged_into_id:
        line = lines[line.merged_into_id]
    return line


def other_names(lines: Mapping[int, ClubPlayer]) -> dict[int, list[str]]:
    """By the id of a kept line, the different names that are merged into it."""
    names = defaultdict(list)
    for line in lines.values():
        if (kept := kept_line(line, lines)).key != line.key:
            names[kept.pk].append(line.name)
    return names


def entry_of(event: Event, user: User) -> Entry | None:
    """Their line's, which an organiser may have entered by name."""
    entry = first(_entries_of(event.pk, user.pk, True) or _entries_of(event.pk, user.pk, False))
    if entry:
        entry.event = event
    return entry


@built_once
def _entries_of(event_id: int, user_id: int, is_by_line: bool) -> QuerySet[Entry]:
    entries = Entry.objects.filter(event=event_id)
    return entries.filter(club_player__user=user_id) if is_by_line else entries.filter(user=user_id)


def typed_namesake(event: Event, user: User) -> Entry | None:
    """Someone without an account who is entered under this account's name."""
    typed = event.entries.filter(club_player__user=None, club_player__key=name_key(user.name))
    return typed.exclude(status=EntryStatus.OUT).first()


class Roll:
    """A club's list beside one event's entries. Asked twice for a person, it gives one entry."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.lines = event.club.players.select_related("user").in_bulk()
        self._by_user = {line.user_id: line for line in self.lines.values() if line.user_id}
        self._by_key: dict[str, list[ClubPlayer]] = defaultdict(list)
        for line in sorted(self.lines.values(), key=lambda line: (not line.user_id, line.pk)):
            self._by_key[line.key].append(line)
        self._roles = dict(event.club.memberships.values_list("user", "role"))
        listed = list(event.entries.all())
        self._names = {name_key(entry.name) for entry in listed}
        self._size = len(listed)
        # By the line's identity, as a new line has no id yet.
        self._entries: dict[int, Entry] = {}
        self._matched: set[int] = set()
        for entry in listed:
            if entry.club_player_id in self.lines:
                entry.club_player = self.lines[entry.club_player_id]
                self._entries[id(entry.club_player)] = entry
        self._unlinked = {e.user_id: e for e in listed if e.user_id and not e.club_player_id}

    def entry_for(self, name: str, user: User | None = None, *, namesake: bool = False) -> Entry:
        """The entry that this person has, or else an unsaved one.

        `user` is their account, if that is known. `namesake` says that they are not the person
        whom the name usually means.
        """
        if user:
            return self._entry_for_account(user, namesake=namesake)
        if namesake:
            return self.entry_for_line(self._namesake_of(name))
        if line := self.line_called(name):
            return self.entry_for_line(line)
        return self._entry_for_new_name(name)

    def line_called(self, name: str) -> ClubPlayer | None:
        """Of several, one who is in the event already. None if a member of that name has none."""
        called = self._by_key.get(name_key(name), [])
        member = self.member_called(name)
        own = self._by_user.get(member.pk) if member else None
        called = [own, *called] if own else called
        if member and not own and (self.event.is_online or self.match_for(member) or not called):
            return None
        entered = [line for line in called if self._has_place(line)]
        return next(iter(entered or called), None)

    def member_called(self, name: str) -> User | None:
        """Only a club's own members can be entered by account without asking them."""
        members = self._members.get(name_key(name), [])
        return next(
            (user for user in members if user.name == name), members[0] if members else None
        )

    def held_by(self, line: ClubPlayer) -> Entry | None:
        return self._entries.get(id(kept_line(line, self.lines)))

    def entry_for_line(self, named: ClubPlayer) -> Entry:
        line = kept_line(named, self.lines)
        if entry := self.held_by(line):
            # Typed before the event went online, which is played by account.
            needs_account = self.event.is_online and line.user_id not in self._unlinked
            if needs_account and self.belongs(line.user_id):
                entry.user = line.user
            return entry
        entry = self._new_entry(line, line.user if self.belongs(line.user_id) else None)
        if named is not line and not self.event.is_online:
            entry.entered_as = named
        return entry

    def belongs(self, user_id: int | None) -> bool:
        return user_id is not None and self._roles.get(user_id) in BELONGING

    def bans(self, user_id: int | None) -> bool:
        return user_id is not None and self._roles.get(user_id) == Role.BANNED

    def why_not_added(self, entry: Entry) -> str:
        """What stops an organiser from giving this entry a place, besides its having one."""
        line = entry.club_player
        account = entry.user_id or (line.user_id if line else None)
        if self.bans(account):
            return _("%(name)s is banned from this club.") % {"name": entry.name}
        if entry.replaced_in_id:
            return _("A substitute has their place. Put them back in as a substitute.")
        if self.event.is_online and not (entry.user_id or entry.bot):
            wording = _(
                "No member of the club is called “%(name)s”. "
                "Anyone else enters by the event’s link."
            )
            return wording % {"name": entry.name}
        return marks.why_barred(entry)

    @cached_property
    def members(self) -> list[User]:
        club = self.event.club_id
        members = User.objects.filter(club_roles__club=club, club_roles__role__in=BELONGING)
        return list(members.order_by("namesake"))

    def members_without_lines(self) -> list[User]:
        return [member for member in self.members if member.pk not in self._by_user]

    @cached_property
    def _members(self) -> dict[str, list[User]]:
        members = defaultdict(list)
        for user in self.members:
            members[user.username_key].append(user)
        return members

    def _has_place(self, line: ClubPlayer) -> bool:
        entry = self.held_by(line)
        return entry is not None and entry.status != EntryStatus.OUT

    def _typed_line_called(self, name: str) -> ClubPlayer | None:
        lines = (kept_line(line, self.lines) for line in self._by_key.get(name_key(name), []))
        return next((e for e in lines if not e.user_id and id(e) not in self._matched), None)

    def match_for(self, user: User) -> ClubPlayer | None:
        """A member with no line takes the one that has their name. A stranger needs its link."""
        is_new_member = self.belongs(user.pk) and user.pk not in self._by_user
        line = self._typed_line_called(user.name) if is_new_member else None
        # A cheat's mark would take away the places of whoever the line really is.
        return None if line and marks.is_marked(user) else line

    def _entry_for_new_name(self, name: str) -> Entry:
        if member := self.member_called(name):
            return self._entry_for_account(member, namesake=False)
        return self._new_entry(self._new_line(name), None)

    def _entry_for_account(self, user: User, *, namesake: bool) -> Entry:
        line = self._by_user.get(user.pk)
        if entry := (line and self.held_by(line)) or self._unlinked.get(user.pk):
            return entry
        if not namesake and (match := self.match_for(user)):
            self._by_user[user.pk] = match
            self._matched.add(id(match))
            entry = self.held_by(match) or self._new_entry(match, user)
            entry.user = user
            return entry
        typed = None if namesake else self._typed_line_called(user.name)
        if typed and self._has_place(typed):
            return self.entry_for_line(typed)
        return self._new_entry(line or self._new_line(user.name, user), user)

    def _namesake_of(self, name: str) -> ClubPlayer:
        """Last week's second Ali is this week's too."""
        for index, each in enumerate(_numberings(name)):
            called = self._by_key.get(name_key(each))
            if not called and not self.member_called(each):
                return self._new_line(each)
            if index and called and not (called[0].user_id or called[0].merged_into_id):
                entry = self.held_by(called[0])
                if entry is None or entry.status == EntryStatus.OUT:
                    return called[0]
        raise AssertionError

    def _new_line(self, name: str, user: User | None = None) -> ClubPlayer:
        line = ClubPlayer(club=self.event.club, user=user).call(name)
        self._by_key[line.key].append(line)
        if user:
            self._by_user[user.pk] = line
        return line

    def _new_entry(self, line: ClubPlayer, user: User | None) -> Entry:
        check_room_for_entry(self._size)
        name = numbered(user.name if user else line.name, self._names)
        entry = Entry(event=self.event, club_player=line, user=user, name=name)
        self._entries[id(line)] = entry
        self._names.add(name_key(name))
        self._size += 1
        return entry


def check_room_for_entry(so_far: int) -> None:
    if so_far >= MAX_ENTRIES:
        wording = _("An event holds %(limit)d names, counting those who wait or have withdrawn.")
        raise RefusedError(wording % {"limit": MAX_ENTRIES})


def keep_lines(entries: Iterable[Entry]) -> None:
    """Stores what `Roll` decided about these entries' lines. Call before saving the entries."""
    new: list[ClubPlayer] = []
    for entry in entries:
        if (line := entry.club_player) is None:
            continue
        if line.pk is None:
            line.user = line.user or entry.user
            new.append(line)
        elif entry.user and line.user_id is None:
            typed = give_to_account(line, entry.user, MergedBy.NAME)
            if entry.pk and not entry.entered_as_id:
                entry.entered_as = typed
        elif line.is_retired:
            line.is_retired = False
            line.save(update_fields=["is_retired"])
    if new:
        add_lines(new[0].club, new)


def add_lines(club: Club, lines: list[ClubPlayer]) -> None:
    typed = sum(line.user_id is None for line in lines)
    if typed and club.players.filter(user=None).count() + typed > MAX_LINES_WITHOUT_ACCOUNTS:
        wording = _("A club’s list holds %(limit)d names without accounts.")
        raise RefusedError(wording % {"limit": MAX_LINES_WITHOUT_ACCOUNTS})
    try:
        with transaction.atomic():
            ClubPlayer.objects.bulk_create(lines)
    except IntegrityError:
        # Another of the club's events, under a lock of its own, has just listed the same person.
        raise RefusedError(_("Someone else saved this at the same moment. Save again.")) from None


def give_to_account(line: ClubPlayer, user: User, how: MergedBy) -> ClubPlayer:
    """For an account that has no line. What the line was until now is merged in, and returned."""
    typed = ClubPlayer(club_id=line.club_id, was_listed=line.was_listed).call(line.name)
    earlier = list(line.merged.values_list("pk", flat=True))
    line.user, line.is_retired = user, False
    line.call(user.name).end_claim()
    line.save()
    typed.merged_into, typed.merged_by = line, how
    typed.save()
    ClubPlayer.objects.filter(pk__in=earlier).update(merged_into=typed)
    line.entries.filter(entered_as=None).update(entered_as=typed)
    Entry.objects.filter(entered_as=line).update(entered_as=typed)
    return typed


def forget_if_stray(line: ClubPlayer | None) -> None:
    """A line that only a wrong entry made goes with that entry."""
    if line is None or line.was_listed or line.claim_digest:
        return
    if not (line.entries.exists() or line.merged.exists() or line.first_entries.exists()):
        line.delete()
