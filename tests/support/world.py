"""One of everything that an address can name, with someone in each role."""

from copy import deepcopy
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts import first_admin
from games.moderation import blocking, sanctions
from games.moderation.room_tools import Intervention
from games.rooms import chat, membership
from tests.support.bots import connected_bot
from tests.support.events import Evening, someone
from tests.support.staff import as_guest, guest, make_admin, make_moderator, punish, report_message
from tests.support.tables import Party, signed_in
from tournaments.clubs import membership as clubs
from tournaments.events import entries, field, results
from tournaments.models import Club, Penalty

ROLES = {
    "v": "visitor",
    "g": "guest",
    "p": "player",
    "h": "host",
    "o": "another club's organiser",
    "m": "moderator",
    "a": "admin",
}


class World:
    """The guest and the player are in the host's rooms. The host also owns the player's club."""

    def __init__(self):
        self.admin_link = first_admin.invitation_path()
        self.host, self.player, self.guest = someone("Hina"), someone("Pari"), guest()
        self.users = {"g": self.guest, "p": self.player, "h": self.host, "o": someone("Omar")}
        self.users |= {"m": make_moderator("Meher"), "a": make_admin("Amna")}
        self.other, self.empty_club = someone("Tariq"), clubs.found(Club(name="New"), self.host)
        clubs.found(Club(name="Omar's club"), self.users["o"])
        self._open_rooms()
        self._plan_events()
        self._make_trouble()
        self.bot = connected_bot(self.host, "Chidiya", in_ladder=True)
        # It stays connected for however long the test takes.
        self.bot.seen_at += timedelta(days=1)
        self.bot.save()
        self.ladder_entry = self.bot.entries.create(version="1", games=30, margin=1)
        clients = {role: signed_in(user) for role, user in self.users.items()}
        clients |= {"v": Client(), "g": as_guest(self.guest)}
        self._clients = {role: (client, client.cookies) for role, client in clients.items()}

    def client(self, role):
        """With the cookies that it first had, whatever it has done since."""
        client, cookies = self._clients[role]
        client.cookies = deepcopy(cookies)
        return client

    def _room(self):
        party = Party("Tariq", seats=5, take_cards="off", turn_seconds=0)
        for user in (self.host, self.player, self.guest):
            membership.join(party.id, user)
        party.room.members.update(is_host=False)
        party.room.members.filter(user=self.host).update(is_host=True)
        party.users, party.host = [self.other, self.host, self.player, self.guest], self.host.pk
        return party

    def _open_rooms(self):
        self.waiting, self.playing = self._room().start().finish(), self._room().start()
        self.game = self.waiting.game
        self.kept = Party("Hina Tariq Pari", is_kept=True)
        membership.join(self.kept.id, self.guest)
        self.kept.users.append(self.guest)
        for user in self.kept.start().finish().users:
            membership.leave(self.kept.id, user.pk)
        # One that the host plays no part in, and moderates as its club's owner.
        self.club_table = Party("Tariq Uzma", bots=1).start()

    def _plan_events(self):
        options = {"organiser": self.host, "starts_at": timezone.now() + timedelta(minutes=30)}
        self.open = Evening(4, venue="online", needs_check_in=True, **options)
        self.open.do(field.set_checked_in, None, checked_in=True)
        self.between = Evening(8, **options).play_rounds(1)
        self.running = Evening(8, **options).play_rounds(1).release()
        self.running.record(self.running.tables[0])
        self.gone = self.running.add("Gone")
        self.running.do(field.withdraw, self.gone.pk)
        self.between.do(results.penalise, self.between.entry("P01").pk, 1, "late")
        self.penalty = Penalty.objects.get()
        self.club = self.open.club
        for user in (self.player, self.other):
            clubs.join(self.club.pk, user)
        entries.register(self.open.id, self.player)
        self.club.rooms.create(room=self.club_table.room)
        self.announcement = self.club.announcements.create(author=self.host, text="Chai at six")
        start = self.open.event.starts_at
        self.season = self.club.seasons.create(name="Spring", first_day=start, last_day=start)
        self.series = self.club.series.create()
        self.club.events.update(series=self.series)
        self.move = {"starts_at": f"{start:%Y-%m-%d}T23:59", "was": int(start.timestamp())}

    def _make_trouble(self):
        staff = make_moderator("Mehwish")
        for party in (self.waiting, self.club_table):
            chat.say(party.id, self.other.pk, "You are hopeless")
        self.message = self.waiting.room.messages.get()
        self.case = report_message(someone("Uzma"), self.message).case
        self.appealed = punish(staff, self.other, "warning")
        sanctions.appeal(self.other, self.appealed.pk, "Sorry")
        self.own_sanction = punish(staff, self.player, "rename")
        self.player.refresh_from_db()
        blocking.set_blocked(self.player, someone("Uzma"), blocked=True)
        Intervention(self.host, self.club_table.id, "Why not").post_notice("Be kind")
