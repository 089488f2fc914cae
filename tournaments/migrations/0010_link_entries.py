"""Gives each club a list of the people in its stored events.

An entry is linked by its account, or else by its name, as the season matched them. Two lines are
then merged only where the release itself had split one person, and each merge can be undone.
"""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

from accounts.names import name_key

BELONGING = ("owner", "organiser", "member")
LEAVING = ("withdrew", "not_checked_in", "no_show")


class Linker:
    def __init__(self, apps: Any, club_id: int) -> None:
        self.Line = apps.get_model("tournaments.ClubPlayer")
        self.Entry = apps.get_model("tournaments.Entry")
        self.club_id = club_id
        entries = self.Entry.objects.filter(event__club=club_id, bot="").exclude(name="")
        self.entries = list(entries.select_related("user", "event").order_by("entered_at", "id"))
        self.seated = set(entries.filter(seats__isnull=False).values_list("pk", flat=True))
        members = apps.get_model("tournaments.Membership").objects.filter(
            club=club_id, role__in=BELONGING
        )
        self.member_since = dict(members.values_list("user", "since"))
        log = apps.get_model("tournaments.LogLine").objects.filter(
            event__club=club_id, deed__in=LEAVING
        )
        self.left_at = dict(log.order_by("id").values_list("entry", "at"))
        self.by_user: dict[int, Any] = {}
        self.by_key: dict[str, Any] = {}
        # For each line's id, its entry in each event.
        self.held: dict[int, dict[int, Any]] = defaultdict(dict)

    def run(self) -> None:
        for entry in self.entries:
            line = self.account_line(entry.user) if entry.user_id else self.typed_line(entry)
            entry.club_player = line
            self.held[line.pk][entry.event_id] = entry
            if self.was_shut_out(entry):
                entry.may_rejoin = True
        self.merge_those_added_again()
        self.merge_into_accounts()
        fields = ["club_player", "entered_as", "status_before_merge", "may_rejoin"]
        self.Entry.objects.bulk_update(self.entries, fields, batch_size=200)

    def new_line(self, name: str, user: Any = None) -> Any:
        return self.Line.objects.create(
            club_id=self.club_id, user=user, name=name, key=name_key(name)
        )

    def account_line(self, user: Any) -> Any:
        if user.pk not in self.by_user:
            name = user.nickname if user.is_guest else user.username
            self.by_user[user.pk] = self.new_line(name, user)
        return self.by_user[user.pk]

    def typed_line(self, entry: Any) -> Any:
        """Two spellings that have come to share a key may be two people in one event."""
        name, number = entry.name, 1
        while (line := self.by_key.get(name_key(name))) and entry.event_id in self.held[line.pk]:
            number += 1
            name = f"{entry.name[:64]} {number}"
        if line is None:
            line = self.by_key[name_key(name)] = self.new_line(name)
        return line

    def was_shut_out(self, entry: Any) -> bool:
        """Withdrawn on being removed from the club, which used to bar them even after rejoining."""
        left_at, since = self.left_at.get(entry.pk), self.member_since.get(entry.user_id)
        return bool(
            entry.user_id
            and entry.event.members_only
            and not entry.replaced_in_id
            and left_at
            and (since is None or since > left_at)
        )

    def is_spare(self, entry: Any) -> bool:
        return (
            entry.status == "out"
            and entry.final_rank is None
            and entry.pk not in self.seated
            and not entry.replaced_in_id
        )

    def merge_those_added_again(self) -> None:
        """“Zoya 2” is Zoya if each time it was added, Zoya had withdrawn without playing."""
        for key, line in self.by_key.items():
            found = re.fullmatch(r"(.+) \d{1,2}", key)
            first = self.by_key.get(found[1]) if found else None
            if not first or first.merged_into_id:
                continue
            pairs = [(self.held[first.pk].get(e), again) for e, again in self.held[line.pk].items()]
            if all(
                earlier
                and self.is_spare(earlier)
                and earlier.pk in self.left_at
                and self.left_at[earlier.pk] <= again.entered_at
                for earlier, again in pairs
            ):
                self.merge(line, first)

    def merge_into_accounts(self) -> None:
        """As on the site: a member is whoever has their name, and so is one who came first."""
        accounts = defaultdict(list)
        for line in self.by_user.values():
            accounts[line.key].append(line)
        for key, (account, *namesakes) in accounts.items():
            typed = self.by_key.get(key)
            if namesakes or typed is None or typed.merged_into_id:
                continue
            own, others = self.held[account.pk], self.held[typed.pk]
            # Lines were made in the order of entering.
            is_known = account.user_id in self.member_since or account.pk < typed.pk
            if is_known and all(self.is_spare(others[event]) for event in own.keys() & others):
                self.merge(typed, account)

    def merge(self, line: Any, kept: Any) -> None:
        for event_id, entry in self.held.pop(line.pk).items():
            entry.entered_as = entry.entered_as or line
            if other := self.held[kept.pk].get(event_id):
                spare, entry = (
                    (other, entry) if self.is_spare(other) and not other.user_id else (entry, other)
                )
                spare.entered_as = spare.entered_as or spare.club_player
                spare.club_player, spare.status_before_merge = None, spare.status
            entry.club_player = kept
            self.held[kept.pk][event_id] = entry
        line.merged_into, line.merged_by = kept, "name"
        line.save()


def link(apps: Any, schema_editor: Any) -> None:
    for club_id in list(apps.get_model("tournaments.Club").objects.values_list("pk", flat=True)):
        Linker(apps, club_id).run()


def unlink(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tournaments.ClubPlayer").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_club_players")]

    operations = [migrations.RunPython(link, unlink)]
