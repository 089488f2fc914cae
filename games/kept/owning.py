"""What a kept room's owner and co-hosts may do, whether or not they are at its table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.errors import ClosedError, ForbiddenError, RefusedError
from games.kept import telling
from games.kept.calls import calling
from games.live import two_tables
from games.live.broadcast import end_display_link, send_on_commit
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, Notice
from games.models import Member, Parting, Regular
from games.rooms import admission, chat, codes, earshot, membership, opening, regulars
from games.rooms.seats import names

MOST_COHOSTS = 10
_FORMER_CODES_KEPT = 10


@contextmanager
def _as_cohost(room_id: int, user: User) -> Iterator[ChangingTable]:
    with changing_table(room_id) as table:
        if table.room.closed_at:
            raise ClosedError(_("This room is closed."))
        admission.check_may_play(user)
        if not table.room.members.filter(user=user, is_cohost=True).exists():
            raise ForbiddenError(_("Only the room’s owner or a co-host can do that."))
        yield table


@contextmanager
def as_owner(room_id: int, user: User) -> Iterator[ChangingTable]:
    with _as_cohost(room_id, user) as table:
        if table.room.owner_id != user.pk:
            raise ForbiddenError(_("Only the room’s owner can do that."))
        yield table


def _person(table: ChangingTable, regular_id: int, **standing: bool) -> regulars.Person:
    found = regulars.people_among(table.room.regulars.filter(pk=regular_id, **standing))
    if not found:
        raise RefusedError(_("They are no longer one of this room’s people."))
    return found[0]


def _account_of(table: ChangingTable, regular_id: int) -> User:
    """A guest's name can be claimed at the door, so no role goes with one."""
    account = _person(table, regular_id, has_left=False, is_banned=False).account
    if account is None:
        raise RefusedError(_("They are a guest. They must sign up first."))
    admission.check_welcome(table, account)
    return account


def mark_cohost(table: ChangingTable, user_id: int | None, *, is_cohost: bool) -> None:
    table.room.members.filter(user=user_id).update(is_cohost=is_cohost)
    if member := table.find(user_id or 0):
        member.is_cohost = is_cohost
    if table.host and not table.host.is_cohost and (heir := membership.best_host(table)).is_cohost:
        membership.make_host(table, heir)


def set_cohost(room_id: int, owner: User, regular_id: int, *, is_cohost: bool) -> None:
    with as_owner(room_id, owner) as table:
        account = (
            _account_of(table, regular_id) if is_cohost else _person(table, regular_id).account
        )
        if account is None or account == owner:
            raise NoChangeError
        others = table.room.members.filter(is_cohost=True).exclude(user__in=[owner, account])
        if is_cohost and others.count() >= MOST_COHOSTS:
            raise RefusedError(_("A room can have %(limit)d co-hosts.") % {"limit": MOST_COHOSTS})
        mark_cohost(table, account.pk, is_cohost=is_cohost)
        if is_cohost:
            telling.of_a_role(table.room, account, by=owner)


def hand_over(room_id: int, owner: User, regular_id: int) -> None:
    """The former owner stays as a co-host."""
    with as_owner(room_id, owner) as table:
        heir = _account_of(table, regular_id)
        if heir == owner:
            raise NoChangeError
        if heir.blocks.filter(blocked=owner).exists() or not opening.may_keep_another(heir):
            raise RefusedError(_("They cannot take another room just now."))
        pass_to(table, heir)
        telling.of_a_role(table.room, heir, by=owner)


def pass_to(table: ChangingTable, heir: User) -> None:
    if table.room.owner and table.room.owner.blocks.exists():
        earshot.note_widening(table.room)
    table.room.owner, table.room.warned_at = heir, None
    table.room.save(update_fields=["owner", "warned_at"])
    mark_cohost(table, heir.pk, is_cohost=True)


def change_link(room_id: int, owner: User, former: str) -> str:
    """Gives the new code. `former` is the one that they saw, so a second tap changes nothing."""
    with as_owner(room_id, owner) as table:
        room = table.room
        if room.code == former:
            room.former_codes = [*room.former_codes, former][-_FORMER_CODES_KEPT:]
            room.code = codes.new_code()
            room.save(update_fields=["code", "former_codes"])
            end_display_link(table)
            # Their pages hold the old code, and are sent on to the new one as they reload.
            pages = [*table.people_here, *two_tables.doubles_in(room)]
            send_on_commit([(person, {"type": "room.departed"}) for person in pages])
    return room.code


def pin_voice_call(room_id: int, user: User, url: str) -> None:
    """An empty one takes it down."""
    with _as_cohost(room_id, user) as table:
        if url:
            chat.check_may_speak_as(table.room.members.get(user=user))
            table.notices.append(Notice(gettext_noop("There is a voice call. It is under People.")))
        table.room.voice_url, table.room.voice_pinned_by = url, user if url else None
        table.room.save(update_fields=["voice_url", "voice_pinned_by"])


def ban(room_id: int, user: User, regular_id: int) -> None:
    with _as_cohost(room_id, user) as table:
        person = _person(table, regular_id)
        if any(member.user_id == user.pk for member in person.members):
            raise RefusedError(_("You cannot remove yourself."))
        if person.is_cohost and table.room.owner_id != user.pk:
            raise ForbiddenError(_("Only the room’s owner can do that."))
        if _any_plays(table, _online(table, person.regular)):
            raise RefusedError(_("A connected player cannot be removed during a game."))
        Regular.objects.filter(pk=regular_id).update(is_banned=True)
        _show_out(table, person.regular, Parting.BANNED)


def lift_ban(room_id: int, user: User, regular_id: int) -> None:
    """They are one of its people again only once they come in."""
    with _as_cohost(room_id, user) as table:
        banned = table.room.regulars.filter(pk=regular_id, is_banned=True)
        # What was said meanwhile is not for them.
        Member.objects.filter(regular__in=banned, barred_because="").update(
            barred_until=timezone.now()
        )
        banned.update(is_banned=False, has_left=True)


def leave_for_good(room_id: int, user: User) -> None:
    with changing_table(room_id) as table:
        if table.room.owner_id == user.pk:
            raise RefusedError(_("You own this room. Hand it over or delete it first."))
        if (regular := table.room.regulars.filter(members__user=user).first()) is None:
            raise NoChangeError
        # Their line may have been merged with an account's, whose place is not theirs to give up.
        if user.is_guest and regular.members.filter(is_cohost=True).exists():
            raise ForbiddenError(_("Sign in to your account to do that."))
        regular.has_left = True
        regular.save(update_fields=["has_left"])
        _show_out(table, regular, None)


def _any_plays(table: ChangingTable, people: list[Member]) -> bool:
    deal = table.running
    return any((deal and deal.still_plays(p)) or two_tables.is_playing_there(p) for p in people)


def _online(table: ChangingTable, regular: Regular) -> list[Member]:
    return [each for each in table.people if each.regular_id == regular.pk and each.online]


def _show_out(table: ChangingTable, regular: Regular, because: Parting | None) -> None:
    for member in regular.members.all():
        end_display_link(table, made_by=member)
        if member.asks_to_be_id:
            names.stop_asking(member)
    for member in [each for each in table.people if each.regular_id == regular.pk]:
        wording = (
            gettext_noop("%(name)s was removed.") if because else gettext_noop("%(name)s left.")
        )
        table.notices.append(Notice(wording, member.name))
        membership.depart(table, member, because)
    regular.members.update(is_cohost=False)
    calling.forget(regular)


def delete(room_id: int, owner: User) -> None:
    with as_owner(room_id, owner) as table:
        if _any_plays(table, table.people):
            raise RefusedError(_("A game is being played there. Delete the room when it is over."))
        close(table)


def close(table: ChangingTable) -> None:
    """Its list of people and its voice call go. Its games stay whole, with their players."""
    stop_keeping(table)
    for person in table.people:
        membership.depart(table, person)
    end_display_link(table)
    table.room.closed_at = timezone.now()
    table.room.save(update_fields=["closed_at"])
    table.room.regulars.all().delete()
    table.room.season_starts.all().delete()
    table.room.line_merges.all().delete()


def stop_keeping(table: ChangingTable) -> None:
    """It will close when it is empty."""
    room = table.room
    earshot.note_widening(room)
    calling.drop_all(room)
    room.is_kept, room.owner, room.voice_url, room.voice_pinned_by = False, None, "", None
    room.save(update_fields=["is_kept", "owner", "voice_url", "voice_pinned_by"])
    room.members.update(is_cohost=False)
    for member in table.members:
        member.is_cohost = False
