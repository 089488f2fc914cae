"""A club's list of players, and one place for each person in an event."""

import json
import random
import re
from datetime import timedelta
from functools import partial

import pytest
import time_machine
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from games.errors import RefusedError
from games.moderation import renaming
from tests.support.events import Evening, someone
from tests.support.races import at_once
from tests.support.tables import signed_in
from tournaments.clubs import claims, membership, merging, personal_data, players, privacy
from tournaments.events import control, entries, field, importing, naming
from tournaments.models import ClubPlayer, Entry, Joining, Role
from tournaments.roster import Choices, read_list

pytestmark = pytest.mark.django_db


class Term(Evening):
    """Its event is always the latest week's."""

    def __init__(self, *names, **settings):
        super().__init__(0, round_count=1, **settings)
        self.enter(*names)

    def enter(self, *names):
        for name in names:
            self.add(name)
        return self

    def next_week(self, *names):
        event = control.copy_for_next_week(self.event, self.organiser)
        self.id, self.url = event.pk, event.get_absolute_url()
        return self.enter(*names)

    def line(self, name, **more):
        return self.club.players.get(name=name, **more)

    def keep(self, service, *arguments, **options):
        return service(self.club.pk, self.organiser, *arguments, **options)

    def merge(self, name, into):
        return self.keep(merging.merge, self.line(name).pk, self.line(into).pk)

    def member(self, name):
        membership.join(self.club.pk, user := someone(name))
        return user

    def listed(self):
        return [line.name for line in self.club.players.filter(merged_into=None)]

    def placed(self):
        return sorted(self.event.entries.filter(status="in").values_list("name", flat=True))

    def offered(self, query=""):
        """For each name that can be ticked: its value, and whether it is ticked."""
        page = self.client.get(f"{self.url}players/tick/{query}").text
        found = re.findall(r'name="who" value="(\w+)"([^>]*)><span><bdi>(.*?)<', page)
        return {name: (value, "checked" in rest) for value, rest, name in found}

    def tick(self, *values):
        url = f"{self.url}players/tick/"
        return self.client.post(url, {"who": ",".join(values)}, follow=True).text


def everything():
    return list(Entry.objects.order_by("pk").values()), list(ClubPlayer.objects.values())


def test_someone_who_is_added_again_gets_the_same_entry():
    term = Term("Zoya")
    first = term.entry("Zoya")
    with pytest.raises(RefusedError, match="Zoya is already entered"):
        term.add("zoya")
    term.do(field.withdraw, first.pk)
    assert term.add("ZOYA") == first
    assert (term.placed(), term.listed()) == (["Zoya"], ["Zoya"])
    with pytest.raises(IntegrityError), transaction.atomic():
        term.event.entries.create(name="Other", club_player=first.club_player)


def test_two_people_of_one_name_are_entered_on_purpose_and_known_next_week():
    term = Term("Ali")
    for _week in range(2):
        term.client.post(f"{term.url}players/add/", {"name": "Ali", "namesake": "on"})
        assert term.placed() == ["Ali", "Ali 2"]
        term.next_week("Ali")
    assert term.listed() == ["Ali", "Ali 2"]


def test_a_member_who_was_typed_in_before_they_had_an_account_is_one_person():
    term = Term("Bilal").next_week("Bilal")
    bilal = term.member("Bilal")
    assert "Is that you?" in signed_in(bilal).get(term.url).text
    assert entries.register(term.id, bilal) == term.entry("Bilal")
    assert (term.placed(), term.line("Bilal", user=bilal).entries.count()) == (["Bilal"], 2)
    term.keep(merging.split, term.line("Bilal", user=None).pk)
    assert not bilal.entries.exists()
    assert term.line("Bilal", user=None).entries.count() == 2


def test_a_stranger_takes_nobodys_line_and_gets_a_second_place_only_as_someone_else():
    term, stranger = Term("Bilal"), someone("Bilal")
    with pytest.raises(RefusedError, match="already entered by name"):
        entries.register(term.id, stranger)
    signed_in(stranger).post(f"{term.url}enter/", {"namesake": "yes"})
    assert term.placed() == ["Bilal", "Bilal 2"]
    assert merging.doubles(term.club) == [term.line("Bilal", user=None)]


def test_a_name_typed_after_its_account_entered_is_that_person():
    term = Term()
    entries.register(term.id, someone("Bilal"))
    with pytest.raises(RefusedError, match="already entered"):
        term.add("bilal")
    entry = term.next_week().add("bilal")
    assert (entry.club_player.user.name, entry.user) == ("Bilal", None)


def test_a_substitute_cannot_be_someone_who_has_a_place_under_another_name():
    term = Term("Zoia").next_week("Zoya", "Asha")
    term.merge("Zoia", "Zoya")
    with pytest.raises(RefusedError, match="Zoya"):
        term.do(field.substitute, term.entry("Asha").pk, "Zoia")
    term.do(field.substitute, term.entry("Asha").pk, "Dua")
    assert all(entry.name == entry.club_player.name for entry in term.event.entries.all())


def test_a_member_who_was_removed_and_has_rejoined_can_enter():
    term = Term(members_only=True)
    entry = entries.register(term.id, asha := term.member("Asha"))
    term.keep(membership.change_role, asha.club_roles.get().pk, None)
    with pytest.raises(RefusedError, match="for the club’s members"):
        entries.register(term.id, asha)
    assert entries.register(term.id, term.member("Asha")) == entry
    term.do(field.withdraw, entry.pk)
    membership.leave(term.club.pk, asha)
    with pytest.raises(RefusedError, match="An organiser withdrew you"):
        entries.register(term.id, term.member("Asha"))


def test_a_wrong_name_is_deleted_before_the_start_and_leaves_no_line():
    term = Term("Asha").next_week("Asha", "Oops", "Dua", "Eshan", "Farah")
    term.do(control.edit, {"capacity": 5})
    term.add("Waiting")
    for name in ("Oops", "Asha"):
        term.client.post(f"{term.url}players/{term.entry(name).pk}/delete/")
    assert term.placed() == ["Dua", "Eshan", "Farah", "Waiting"]
    assert term.listed() == ["Asha", *term.placed()]
    assert "Oops" not in term.client.get(f"{term.url}log/").text
    with pytest.raises(RefusedError, match="withdraw them instead"):
        term.start().do(naming.delete, term.entry("Dua").pk)


def test_correcting_a_name_respells_its_person_or_finds_the_right_one():
    term = Term("Zoya", "Assha", "Dua").next_week("Zoia", "Assha", "Dua")
    term.do(naming.rename, term.entry("Zoia").pk, "Zoya")
    term.do(naming.rename, term.entry("Assha").pk, "Asha")
    term.do(naming.rename, term.entry("Dua").pk, "Sana", someone_else=True)
    assert term.listed() == ["Asha", "Dua", "Sana", "Zoya"]
    assert [e.name for e in Entry.objects.all()] == ["Zoya", "Asha", "Dua", "Zoya", "Asha", "Sana"]
    with pytest.raises(RefusedError, match="Zoya is in this event too"):
        term.do(naming.rename, term.entry("Sana").pk, "Zoya")
    with pytest.raises(RefusedError, match="on the club’s list already"):
        term.keep(players.rename, term.line("Dua").pk, "sana")


def test_an_event_is_filled_from_last_week_and_by_ticking():
    term = Term("Asha", "Bilal", "Chand", "Dua", "Absent", capacity=5)
    term.do(field.withdraw, term.entry("Absent").pk)
    term.play_rounds(1).next_week("Asha").member("Eshan")
    term.keep(players.set_retired, term.line("Dua").pk, retired=True)
    offered = term.offered("?last=yes")
    assert list(offered) == ["Absent", "Bilal", "Chand", "Eshan", "Organiser"]
    assert [name for name, (_, ticked) in offered.items() if ticked] == ["Bilal", "Chand"]
    values = [value for value, _ in offered.values()]
    said = term.tick(*values, "p0")
    assert "Entered: 4. Put on the waiting list: 1." in said
    assert "no longer on the club’s list" in said
    assert "was entered already" in term.tick(*values)
    assert term.placed() == ["Absent", "Asha", "Bilal", "Chand", "Eshan"]
    assert term.entry("Eshan").user == someone("Eshan")


def test_a_tick_checks_in_and_brings_back_and_online_offers_only_members():
    term = Term("Asha", "Bilal", needs_check_in=True)
    term.event.entries.update(checked_in=False)
    term.do(field.withdraw, term.entry("Bilal").pk)
    offered = term.offered()
    assert "Entered: 1. Checked in: 1." in term.tick(offered["Asha"][0], offered["Bilal"][0])
    assert [entry.checked_in for entry in term.event.entries.all()] == [True, True]
    term.next_week().do(control.edit, {"venue": "online"})
    assert list(term.offered()) == ["Organiser"]
    assert "No member of the club is called" in term.tick(offered["Asha"][0])
    assert term.placed() == []


def test_a_thousand_are_ticked_in_few_queries(django_assert_max_num_queries):
    term = Term(capacity=1000)
    lines = [ClubPlayer(club=term.club).call(f"Name {number}") for number in range(1000)]
    values = [f"p{line.pk}" for line in ClubPlayer.objects.bulk_create(lines)]
    with django_assert_max_num_queries(120):
        assert "Entered: 1000." in term.tick(*values)


def test_lines_that_both_played_in_one_event_are_not_merged_and_it_says_why():
    term = Term("Zoya", "Zoia", "Asha").play_rounds(1)
    with pytest.raises(RefusedError, match="Zoia and Zoya both played in Friday"):
        term.merge("Zoia", "Zoya")
    page = term.client.get(term.line("Zoia").get_absolute_url(), {"q": "zoy"}).text
    assert "both played in Friday" in page


def test_merging_two_who_are_both_entered_leaves_one_place_until_they_are_split():
    term = Term("Zoya", "Zoia")
    before = everything()
    term.merge("Zoia", "Zoya")
    assert term.placed() == term.listed() == ["Zoya"]
    with pytest.raises(RefusedError, match="spare entry"):
        term.do(field.bring_in, term.entry("Zoia").pk)
    term.keep(merging.split, term.line("Zoia").pk)
    assert everything() == before


def test_any_merges_are_wholly_undone_in_any_order():
    chance, names = random.Random(22), ["Asha", "Bilal", "Chand", "Dua", "Eshan", "Farah", "Gul"]
    term = Term()
    term.member("Asha")
    term.enter(*names[:3]).play_rounds(1)
    for _week in range(3):
        term.next_week(*chance.sample(names, 4))
        term.do(field.withdraw, term.event.entries.first().pk)
    before, merges = everything(), 0
    for _try in range(4):
        for _merge in range(5):
            one, other = chance.sample(list(term.club.players.filter(merged_into=None)), 2)
            if not merging.why_not_merge(one, other):
                term.keep(merging.merge, one.pk, other.pk)
                merges += 1
        assert not Entry.objects.filter(club_player=None).exclude(status="out").exists()
        merged = list(term.club.players.exclude(merged_into=None))
        for line in chance.sample(merged, len(merged)):
            term.keep(merging.split, line.pk)
        assert everything() == before
    assert merges > 10


def test_a_merged_name_finds_its_person_and_a_split_takes_that_entry_too():
    term = Term("Zoia").next_week("Zoya")
    term.merge("Zoia", "Zoya")
    assert term.next_week("zoia").placed() == ["Zoya"]
    term.keep(merging.split, term.line("Zoia").pk)
    assert [entry.name for entry in Entry.objects.all()] == ["Zoia", "Zoya", "Zoia"]


def link_to(term, name):
    page = term.line(name).get_absolute_url()
    term.client.post(f"{page}link/")
    return re.search(r'value="http://testserver(/c/[^"]+)"', term.client.get(page).text)[1]


def test_a_claim_joins_the_accounts_line_once_and_opens_nothing():
    term, zk = Term("Zoya", "Asha", "Bilal").play_rounds(1), someone("zk99")
    played = term.event
    entries.register(term.next_week("Zoya").id, zk)
    membership.change_settings(term.club.pk, {"joining": Joining.INVITATION})
    link = link_to(term, "Zoya")
    invitation = Client().get(link).text
    assert f"signup/?next={link}" in invitation
    assert "Lahore" not in invitation
    signed_in(zk).post(f"{link}take/")
    assert (term.line("zk99").entries.count(), term.placed()) == (2, ["zk99"])
    assert term.club.role_of(zk) == ""
    assert played not in privacy.events_for(zk)
    exported = personal_data.export(zk)
    assert {"name": "Zoya", "status": "in", "final_rank": 3} in exported["events"]
    assert "Lahore" not in json.dumps(exported, default=str)
    assert signed_in(someone("Late")).post(f"{link}take/").status_code == 410


def test_a_link_can_be_ended_lapses_and_is_refused_to_the_wrong_people():
    term = Term("Zoya", "Asha")
    entries.register(term.id, bilal := term.member("Bilal"))
    first = link_to(term.play_rounds(1), "Zoya")
    link = link_to(term, "Zoya")
    assert "both played in one event" in signed_in(bilal).post(f"{link}take/").text
    term.keep(membership.change_role, term.member("Dua").club_roles.get().pk, Role.BANNED)
    assert "banned" in signed_in(someone("Dua")).post(f"{link}take/").text
    assert [Client().get(each).status_code for each in (first, link)] == [410, 200]
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert Client().get(link).status_code == 410
    term.keep(claims.revoke, term.line("Zoya").pk)
    assert Client().get(link).status_code == 410


def test_someone_who_has_claimed_a_place_sees_it_and_can_give_it_up():
    term, zk = Term("Zoya"), someone("zk99")
    claims.claim(term.club.pk, zk, term.keep(claims.offer, term.line("Zoya").pk))
    assert "You are entered." in signed_in(zk).get(term.url).text
    entries.leave(term.id, zk)
    assert term.placed() == []
    assert entries.register(term.id, zk) == term.entry("Zoya")


def test_an_accounts_new_name_and_its_deletion_reach_the_list(django_capture_on_commit_callbacks):
    term, user = Term("Rude"), someone("Rude")
    claims.claim(term.club.pk, user, term.keep(claims.offer, term.line("Rude").pk))
    entries.register(term.next_week().id, user)
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        renaming.rename(user, "Player 1")
    names = [row.name for model in (Entry, ClubPlayer) for row in model.objects.all()]
    assert names == ["Player 1"] * 4
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(user)
    assert not ClubPlayer.objects.exists()
    assert list(Entry.objects.values_list("name", "status")) == [("", "out")] * 2


def test_deleting_an_account_spares_whoever_it_matched_by_name(django_capture_on_commit_callbacks):
    term = Term("Billal", "Asha", "Dua").play_rounds(1).next_week("Bilal")
    term.merge("Billal", "Bilal")
    facts = ("name", "status", "user", "final_rank", "club_player__name", "entered_as__name")
    before = list(Entry.objects.values_list(*facts))
    entries.register(term.id, bilal := term.member("Bilal"))
    entries.register(term.next_week().id, bilal)
    warned = " ".join(personal_data.losses(bilal))
    assert "the name and its results stay" in warned
    assert warned.count("You are withdrawn") == 1
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(bilal)
    assert list(Entry.objects.values_list(*facts)) == [*before, ("", "out", *[None] * 4)]
    assert term.listed() == ["Asha", "Bilal", "Dua"]


@pytest.mark.parametrize("pasted", ["Zoia\nZoya", "Zoya\nZoia"])
def test_two_merged_spellings_in_a_list_are_one_person(pasted):
    term = Term("Zoia").next_week("Zoya")
    term.merge("Zoia", "Zoya")
    rows = read_list(pasted.encode(), Choices()).candidates
    lines = importing.preview(term.next_week().event, rows, importing.Amendments())
    assert [line.entry.name for line in lines if line.is_added] == ["Zoya"]


def test_a_link_outlasts_confirming_an_address(settings, client):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    link = link_to(Term("Zoya"), "Zoya")
    form = {"username": "zk99", "email": "zk@example.org", "password1": "a long walk home"}
    client.post(f"{reverse('account_signup')}?next={link}", form, follow=True)
    key = EmailConfirmationHMAC(EmailAddress.objects.get(email=form["email"])).key
    assert client.post(reverse("account_confirm_email", args=[key])).url == link


def test_a_marked_cheat_is_not_ticked_in_and_takes_nobodys_line():
    term = Term("Zoya", "Asha")
    entries.register(term.id, bilal := term.member("Bilal"))
    for cheat in (bilal, asha := term.member("Asha")):
        cheat.sanctions.create(kind="cheat", reason="Two accounts")
    with pytest.raises(RefusedError, match="already entered by name"):
        entries.register(term.id, asha)
    assert signed_in(asha).post(f"{link_to(term, 'Zoya')}take/").status_code == 409
    assert "has barred Bilal" in term.next_week().tick(f"p{term.line('Bilal').pk}")
    assert term.placed() == []


@pytest.mark.django_db(transaction=True)
def test_races_leave_one_place_and_one_claim():
    term = Term("Zoia").next_week("Zoya").next_week()
    typing = [partial(term.do, field.add_player, name) for name in ("Zoya", "Zoia", "zoya")]
    at_once(*typing, partial(term.merge, "Zoia", "Zoya"))
    assert len(term.placed()) == 1
    secret = term.keep(claims.offer, term.line("Zoya").pk)
    rivals = [partial(claims.claim, term.club.pk, someone(name), secret) for name in "AB"]
    assert len(at_once(*rivals)) == 1
