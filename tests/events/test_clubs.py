import pytest
from django.test import Client

from accounts.deletion import delete_account
from games.errors import RefusedError
from games.rooms import membership as rooms_membership
from tests.support.events import Evening, someone
from tests.support.tables import signed_in
from tournaments.clubs import membership, rooms, season
from tournaments.events import control, entries, field
from tournaments.models import Club, Role

pytestmark = pytest.mark.django_db


def club_of(*names, **settings):
    club = membership.found(Club(name="Lahore Club", **settings), someone("Owner"))
    for name in names:
        membership.join(club.pk, someone(name), club.invitation)
    return club


def change(club, actor, name, role):
    target = club.memberships.get(user=someone(name))
    membership.change_role(club.pk, someone(actor), target.pk, role)


def test_joining_by_request_waits_for_an_organiser():
    club = club_of(joining="request")
    assert membership.join(club.pk, someone("Asha")) == "asking"
    assert signed_in(someone("Asha")).get(f"/c/{club.key}/members/").status_code == 403
    change(club, "Owner", "Asha", Role.MEMBER)
    assert club.role_of(someone("Asha")) == "member"


def test_an_invitation_club_is_unlisted_and_needs_the_current_link():
    club = club_of(joining="invitation", about="Our secret")
    old = club.invitation
    assert "Lahore" not in Client().get("/clubs/").text
    assert "Our secret" not in Client().get(f"/c/{club.key}/").text
    assert "Our secret" in Client().get(f"/c/{club.key}/?invitation={old}").text
    membership.renew_invitation(club)
    with pytest.raises(RefusedError, match="invitation link"):
        membership.join(club.pk, someone("Asha"), old)
    assert membership.join(club.pk, someone("Asha"), club.invitation) == "member"


def test_only_the_owner_chooses_organisers_and_hands_over():
    club = club_of("Asha", "Bilal")
    change(club, "Owner", "Asha", Role.ORGANISER)
    for name, role in [("Bilal", Role.ORGANISER), ("Owner", Role.BANNED), ("Asha", Role.OWNER)]:
        with pytest.raises(RefusedError, match="owner"):
            change(club, "Asha", name, role)
    with pytest.raises(RefusedError, match="Hand the club over"):
        membership.leave(club.pk, someone("Owner"))
    change(club, "Owner", "Bilal", Role.OWNER)
    assert [club.role_of(someone(name)) for name in ("Bilal", "Owner")] == ["owner", "organiser"]


def test_a_ban_shuts_someone_out_of_rooms_and_events_and_outlasts_leaving():
    evening, asha = Evening(0), someone("Asha")
    club = evening.club
    membership.join(club.pk, asha)
    room = rooms.open_room(club, evening.organiser)
    rooms_membership.join(room.pk, asha)
    entries.register(evening.id, asha)
    change(club, "Organiser", "Asha", Role.BANNED)
    assert (evening.entry("Asha").status, room.members.filter(left_at=None).count()) == ("out", 1)
    membership.leave(club.pk, asha)
    for attempt in (
        lambda: membership.join(club.pk, asha, club.invitation),
        lambda: entries.register(evening.id, asha),
        lambda: rooms_membership.join(room.pk, asha),
    ):
        with pytest.raises(RefusedError, match=r"banned|for the members"):
            attempt()


def test_announcements_and_rooms_are_for_members():
    club = club_of("Asha")
    signed_in(someone("Owner")).post(f"/c/{club.key}/announcements/", {"text": "Bring chai"})
    room = rooms.open_room(club, someone("Asha"))
    for viewer, sees in (("Asha", True), ("Stranger", False)):
        page = signed_in(someone(viewer)).get(club.get_absolute_url()).text
        assert ("Bring chai" in page, room.code in page) == (sees, sees)


def test_the_season_adds_up_events_and_knows_people_by_name():
    first = Evening(4, round_count=1).play_rounds(1)
    second = Evening(0)
    second.id = control.copy_for_next_week(first.event, first.organiser).pk
    second.do(control.edit, {"starts_at": first.event.starts_at})
    for name in ("p04", "P01", "Zoya"):
        second.do(field.add_player, name)
    second.start().record(second.tables[0], ["P04", "Zoya", "P01"])
    events = season.in_order(first.club.events.all())
    table = season.year_table(events, first.event.local_start.year)
    rows = [(row.rank, row.player.name, row.points) for row in table.rows]
    assert rows == [
        (1, "P01", 110),
        (1, "P04", 110),
        (3, "P02", 70),
        (4, "Zoya", 55),
        (5, "P03", 40),
    ]


def test_a_club_passes_on_when_its_owner_deletes_their_account():
    club = club_of("Asha", "Bilal")
    change(club, "Owner", "Bilal", Role.ORGANISER)
    delete_account(someone("Owner"))
    assert club.role_of(someone("Bilal")) == "owner"
