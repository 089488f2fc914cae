"""Picking one's name at the door. It lets nobody in who could not come anyway, and gives nothing
but a line in the record, which waits for a host's word."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import word_filter
from accounts.models import Sanction, SanctionKind, User
from games.display.names import isolated
from games.errors import ForbiddenError, RefusedError
from games.live.changes import changing_table
from games.live.table import ChangingTable, LiveTable, Notice
from games.models import Member, Parting, Regular, Room
from games.models.seat import may_vouch, takes_claims
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words
from games.notifications.telling import notify, withdraw
from games.rooms import admission, membership, regulars
from games.rooms.regulars import Person
from games.rooms.seats import standing

MOST_WAITING = 20


def offered(table: LiveTable) -> list[Person]:
    """Those who are not online, and are not themselves waiting to be someone."""
    room = table.room
    if not takes_claims(room):
        return []
    lines = room.regulars.filter(has_left=False, is_banned=False)
    if room.widened_at and not room.is_kept:
        here = [person.regular_id for person in table.people if person.regular_id]
        lately = room.members.filter(left_at__gte=room.widened_at).values("regular")
        lines = lines.filter(pk__in=here) | lines.filter(pk__in=lately)
    return [
        person
        for person in regulars.people_among(lines)
        if not (person.present and person.present.online)
        and not all(member.asks_to_be_id for member in person.members)
    ]


def find(table: LiveTable, member_id: int) -> Person:
    """By any of their rows."""
    if not takes_claims(table.room):
        raise ForbiddenError(_("A seat can be asked for only in a private room."))
    for person in offered(table):
        if any(member.pk == member_id for member in person.members):
            return person
    raise RefusedError(_("Only the name of someone who is not online here can be picked."))


def check(table: LiveTable, person: Person) -> None:
    """That a stranger may come in as `person`. Why not is between that person and the room."""
    if person.account:
        raise ForbiddenError(_("That name belongs to an account. Sign in to use it."))
    users = [member.user for member in person.members]
    sanctions = Sanction.objects.in_force(SanctionKind.SUSPENSION, SanctionKind.CHAT)
    is_withheld = sanctions.filter(user__in=users).exists() or word_filter.is_filtered(person.name)
    try:
        admission.check_welcome(table, users[0])
    except RefusedError:
        is_withheld = True
    if is_withheld:
        raise ForbiddenError(_("That name cannot be picked just now."))


def check_queue(room: Room) -> None:
    if len(waiting_in(room)) >= MOST_WAITING:
        wording = _("%(limit)d people are waiting for a host’s word. Come in by a nickname.")
        raise RefusedError(wording % {"limit": MOST_WAITING})


def come_in(room_id: int, user: User, member_id: int) -> None:
    with changing_table(room_id) as table:
        person = find(table, member_id)
        pick(table, table.find(user.pk) or membership.let_in(table, user), person)


def pick(table: ChangingTable, member: Member, person: Person) -> None:
    if person.regular.pk not in (member.regular_id, member.asks_to_be_id):
        check(table, person)
        check_queue(table.room)
        standing.carry_over(table, person.members, member)
        ask(table, member, person.regular.pk)


def ask(table: ChangingTable, member: Member, regular_id: int | None) -> None:
    member.asks_to_be_id = regular_id
    member.save(update_fields=["asks_to_be"])
    cohosts = table.room.members.filter(is_cohost=True).values_list("user", flat=True)
    # The code is today's, so that a co-host who is later removed does not learn a new one.
    told = {"room": table.room.pk, "code": table.room.code}
    notify(cohosts, NAME_PICKED, _key_of(member), told, by=member.user)


def stop_asking(member: Member) -> None:
    withdraw(NAME_PICKED, _key_of(member))
    member.asks_to_be = None
    member.save(update_fields=["asks_to_be"])


def waiting_in(room: Room) -> list[tuple[Member, str]]:
    """Each with the name that they picked."""
    asking = room.members.filter(asks_to_be__is_banned=False, regular__is_banned=False)
    askers = list(asking.exclude(name=""))
    lines = Regular.objects.filter(pk__in=[asker.asks_to_be_id for asker in askers])
    names = {person.regular.pk: person.name for person in regulars.people_among(lines)}
    return [(each, names[each.asks_to_be_id]) for each in askers if each.asks_to_be_id in names]


def answer(room_id: int, user: User, asker_id: int, regular_id: int, *, agrees: bool) -> None:
    """`regular_id` is the line that they were asked about, as the asker may have picked another."""
    with changing_table(room_id) as table:
        rows, present = table.room.members, {person.pk: person for person in table.people}
        voucher = rows.filter(user=user).first()
        if voucher is None or not may_vouch(table.room, voucher):
            raise ForbiddenError(_("Only the host can do that."))
        admission.check_may_play(user)
        asker = rows.filter(pk=asker_id, asks_to_be=regular_id).first()
        lines = regulars.people_among(table.room.regulars.filter(pk=regular_id))
        if asker is None or not lines:
            raise RefusedError(_("That question is over."))
        asker, person = present.get(asker.pk, asker), lines[0]
        stop_asking(asker)
        if agrees:
            _check_voucher(table.room, voucher, asker, person)
            _join(table, asker, person)
        yes = gettext_noop("The host agreed that you are %(name)s. Your games are one record.")
        no = gettext_noop("The host did not agree that you are %(name)s. You keep your own record.")
        table.notices.append(Notice(yes if agrees else no, person.name, only_for=asker))


def _check_voucher(room: Room, voucher: Member, asker: Member, person: Person) -> None:
    """In a room that is not kept, the host's role passes to whoever is there."""
    last_here = max(member.left_at or member.seen_at for member in person.members)
    has_met = voucher.regular is not None and voucher.regular.joined_at <= last_here
    if voucher == asker or not (voucher.is_cohost or voucher.user_id == room.owner_id or has_met):
        raise ForbiddenError(_("Only a host who was here with them can agree to that."))


def _join(table: ChangingTable, asker: Member, person: Person) -> None:
    if person.regular.is_banned or asker.regular is None or asker.regular.is_banned:
        raise ForbiddenError(_("That name cannot be picked just now."))
    check(table, person)
    ids = [person.regular.pk, asker.regular_id]
    here = [each for each in table.people if each.regular_id in ids]
    if len(here) > 1:
        former = next(each for each in here if each.regular_id == person.regular.pk)
        if former.online or membership.has_cards(table, former):
            wording = _("%(name)s is at the table in another browser, and cannot sit twice.")
            raise RefusedError(wording % {"name": isolated(person.name)})
        membership.depart(table, former, Parting.ELSEWHERE)
    standing.carry_over(table, person.members, asker)
    regulars.merge_undoably(person.regular, asker.regular)
    for each in (each for each in here if each in table.members):
        each.regular_id = person.regular.pk
        membership.refresh_name(table, each)


def _key_of(asker: Member) -> str:
    return f"{asker.pk}.{asker.asks_to_be_id}"


def _words(arguments: Arguments) -> Words | None:
    kept = Room.objects.filter(pk=arguments["room"], is_kept=True, closed_at=None)
    if (room := kept.first()) is None:
        return None
    wording = _("Someone in a new browser has picked a name in “%(room)s”. Is it them?")
    page = reverse("kept_people", args=[arguments["code"]])
    return Words(wording % {"room": isolated(room.title)}, page)


NAME_PICKED = NotificationKind(
    name="name_picked",
    label=gettext_lazy("Someone picks a name at my room’s door"),
    words=_words,
    lasts=timedelta(days=7),
    rate=Rate(3, timedelta(hours=1)),
)
