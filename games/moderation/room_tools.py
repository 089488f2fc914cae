"""What staff, and a club's organisers, do to a live room. Each is logged with its reason."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.models import StaffAction, StaffDeed, User
from games.errors import ForbiddenError, RefusedError, check_unchanged
from games.kept.calls import calling
from games.live import pausing, results, two_tables
from games.live.broadcast import end_display_link
from games.live.changes import changing_table
from games.live.table import ChangingTable, Deal, LiveTable, Notice
from games.models import ChatMessage, Member, Parting, Room, room_names
from games.moderation import authority, news
from games.rooms import chat, earshot, membership, regulars
from games.rooms.keepers import keeper_of

BARRED_FOR = timedelta(days=1)
_ORGANISERS_ACTIONS = throttle.Limit("room-tools", times=100, seconds=600)
_OVERRULING = (
    StaffDeed.UNHIDE,
    StaffDeed.UNMUTE,
    StaffDeed.READMIT,
    StaffDeed.UNLOCK,
    StaffDeed.RESUME,
    StaffDeed.NOTICE,
    StaffDeed.RENAME_ROOM,
)


@dataclass(frozen=True)
class Intervention:
    """One person acting on one room, for one reason."""

    actor: User
    room_id: int
    reason: str

    @contextmanager
    def _doing(
        self, deed: StaffDeed, target: User | None = None, detail: str = ""
    ) -> Iterator[ChangingTable]:
        rooms = authority.rooms_of(self.actor)
        if rooms is None or (room := rooms.filter(pk=self.room_id).first()) is None:
            raise ForbiddenError(_("You do not moderate this room."))
        authority.check_may_act_on(self.actor, target)
        keeper_of(room).check_intervening(room, self.actor)
        with changing_table(self.room_id) as table:
            if refusal := authority.why_not_act_in(self.actor, table):
                raise ForbiddenError(refusal)
            if not self.actor.moderates:
                self._check_organiser(table, deed, detail)
            yield table
            table.room.save()
            StaffAction.record(
                self.actor, deed, self.reason, target, detail=detail, room_code=table.room.code
            )

    def _check_organiser(self, table: LiveTable, deed: StaffDeed, detail: str) -> None:
        """Anyone can found a club, so its organisers are held to what any player is."""
        by_staff = Q(actor__is_moderator=True) | Q(actor__is_superuser=True)
        if (
            deed in _OVERRULING
            and StaffAction.objects.filter(by_staff, room_code=table.room.code).exists()
        ):
            raise ForbiddenError(
                _("The site’s staff have acted in this room, so only they can do that.")
            )
        throttle.spend(_ORGANISERS_ACTIONS, self.actor.pk)
        chat.check_may_speak(self.actor)
        # After the arrow is a room's new name. The old one may well be filtered.
        chat.check_decent(f"{self.reason} {detail.rpartition('→ ')[2]}")

    def post_notice(self, text: str, read: Mapping[str, object] | None = None) -> None:
        with self._doing(StaffDeed.NOTICE, detail=text) as table:
            check_unchanged(table.room, ["notice"], read)
            table.room.notice, table.room.notice_is_staffs = text, self.actor.moderates

    def rename(self, former: str, name: str) -> None:
        with self._doing(StaffDeed.RENAME_ROOM, detail=f"{former} → {name}") as table:
            # The form suggests it, in the language of whoever fills it in.
            table.room.has_default_name = is_neutral = name == _(room_names.NEUTRAL)
            table.room.name = room_names.NEUTRAL if is_neutral else name
            table.room.name_is_fixed = True
            table.room.named_by = None if self.actor.moderates else self.actor

    def unpin_voice_call(self, room: Room) -> None:
        with self._doing(StaffDeed.UNPIN, room.voice_pinned_by, room.voice_site) as table:
            table.room.voice_url, table.room.voice_pinned_by = "", None

    def set_locked(self, *, locked: bool) -> None:
        with self._doing(StaffDeed.LOCK if locked else StaffDeed.UNLOCK) as table:
            if table.room.is_locked and not locked:
                earshot.note_widening(table.room)
            table.room.is_locked = locked

    def close(self) -> None:
        with self._doing(StaffDeed.CLOSE) as table:
            results.abort_game(table)
            if room := two_tables.second_table_of(table.room):
                with changing_table(room.pk) as second:
                    results.abort_game(second)
            calling.drop_all(table.room)
            table.room.closed_at = table.room.closed_at or timezone.now()
            table.room.closed_because = self.reason
            table.room.closed_by_staff = self.actor.moderates
            for person in table.people:
                membership.depart(table, person)

    def set_hidden(self, message_id: int, *, hidden: bool) -> None:
        message = ChatMessage.objects.filter(room=self.room_id, pk=message_id).first()
        if message is None:
            raise RefusedError(_("That message is no longer there."))
        deed = StaffDeed.HIDE if hidden else StaffDeed.UNHIDE
        with self._doing(deed, message.author.user, f"#{message_id}") as table:
            self._note(message.author, deed)
            table.room.messages.filter(pk=message_id).update(is_hidden=hidden)
            chat.resend_history(table)

    def set_muted(self, member_id: int, *, muted: bool) -> None:
        member = self._member(member_id)
        if own := member.stands_for:
            replace(self, room_id=own.room_id).set_muted(own.pk, muted=muted)
            return
        deed = StaffDeed.MUTE if muted else StaffDeed.UNMUTE
        with self._doing(deed, member.user) as table:
            member = table.find(member.user_id or 0) or member
            member.is_silenced = muted
            member.save(update_fields=["is_silenced"])
            others = [row.pk for row in regulars.other_rows_of(member)]
            table.room.members.filter(pk__in=others).update(is_silenced=muted)
            for twin in (person for person in table.people if person.pk in others):
                twin.is_silenced = muted
            self._note(member, deed, self.reason if muted else "")
            if not muted:
                table.notices.append(Notice(gettext_noop("You can chat again."), only_for=member))

    def remove(self, member_id: int) -> None:
        member = self._member(member_id)
        if own := member.stands_for:
            replace(self, room_id=own.room_id).remove(own.pk)
            return
        with self._doing(StaffDeed.REMOVE, member.user) as table:
            table.room.members.filter(pk=member_id).update(
                barred_until=timezone.now() + BARRED_FOR, barred_because=self.reason
            )
            self._note(member, StaffDeed.REMOVE, self.reason)
            end_display_link(table, made_by=member)
            if present := table.find(member.user_id or 0):
                table.notices.append(Notice(gettext_noop("%(name)s was removed."), present.name))
                membership.depart(table, present, Parting.STAFF)

    def readmit(self, member_id: int) -> None:
        member = self._member(member_id)
        with self._doing(StaffDeed.READMIT, member.user) as table:
            now = timezone.now()
            barred = table.room.members.filter(pk=member_id, barred_until__gt=now)
            if barred.update(barred_until=now, barred_because=""):
                self._note(member, StaffDeed.READMIT)

    def set_paused(self, game_key: str, *, paused: bool) -> None:
        with self._doing(StaffDeed.PAUSE if paused else StaffDeed.RESUME, detail=game_key) as table:
            deal = _running(table, game_key)
            is_taken_over = paused and deal.game.is_paused_by_host
            if paused == bool(deal.game.paused_at) and not is_taken_over:
                raise RefusedError(
                    _("The game is already paused.") if paused else _("The game is not paused.")
                )
            if paused:
                pausing.pause(deal)
            else:
                pausing.resume(table, deal)

    def abort(self, game_key: str) -> None:
        with self._doing(StaffDeed.ABORT, detail=game_key) as table:
            _running(table, game_key)
            results.abort_game(table)

    def _note(self, member: Member, deed: StaffDeed, reason: str = "") -> None:
        """For their Notices, as they may be away."""
        member.measures.create(deed=deed, by_staff=self.actor.moderates, reason=reason)
        if reason and member.user_id:
            news.flag([member.user_id])

    def _member(self, member_id: int) -> Member:
        if member := Member.objects.filter(room=self.room_id, pk=member_id, bot="").first():
            return member
        raise RefusedError(_("They are not in this room."))


def _running(table: LiveTable, game_key: str) -> Deal:
    if table.running and table.running.game.key == game_key:
        return table.running
    raise RefusedError(_("That game has ended."))
