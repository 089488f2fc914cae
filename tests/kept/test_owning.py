"""What an owner and co-hosts do with a kept room."""

import pytest
from django.test import Client
from django.utils.html import escape

from accounts.models import Switches
from games.errors import ForbiddenError, RefusedError
from games.kept import owning
from games.models import Case, Ground, Report
from games.rooms import chat, hosting, membership, opening, regulars
from tests.kept.conftest import Family
from tests.support.staff import guest, make_moderator
from tests.support.tables import signed_in


def post(family, index, path, **data):
    return signed_in(family.users[index]).post(f"/r/{family.room.code}/{path}/", data)


def test_a_cohost_hosts_beside_the_owner_and_has_no_power_over_them(family):
    asha, bilal, _chand = family.users
    owning.set_cohost(family.id, asha, family.regular(1), is_cohost=True)
    hosting.add_bot(family.id, bilal.pk, "steady")
    assert 'id="start"' in family.seen_by(1)["html"]["between"]
    for refused in (
        lambda: hosting.remove(family.id, bilal.pk, family.member(0).pk),
        lambda: owning.ban(family.id, bilal, family.regular(0)),
        lambda: owning.set_cohost(family.id, bilal, family.regular(2), is_cohost=True),
        lambda: owning.delete(family.id, bilal),
    ):
        with pytest.raises(ForbiddenError):
            refused()
    assert family.go_home().come(2, 1).table.host.name == "Bilal"
    owning.set_cohost(family.id, asha, family.regular(1), is_cohost=False)
    assert not family.member(1).is_cohost


def test_it_is_handed_over_only_to_an_account_with_space(family, monkeypatch):
    family.users.append(guest())
    family.come(3)
    with pytest.raises(RefusedError, match="sign up first"):
        owning.hand_over(family.id, family.owner, family.regular(3))
    Family("Chand")
    monkeypatch.setattr(opening, "MOST_KEPT", 1)
    with pytest.raises(RefusedError, match="cannot take another room"):
        owning.hand_over(family.id, family.owner, family.regular(2))
    assert "Hand it over" in post(family, 0, "people/leave").text
    owning.hand_over(family.id, family.owner, family.regular(1))
    post(family, 0, "people/leave")
    assert (family.table.room.owner.name, family.table.host.name) == ("Bilal", "Bilal")
    assert (family.member(0).is_cohost, len(regulars.people_of(family.room))) == (False, 3)


def test_a_new_link_shuts_out_all_but_its_people(family, sent):
    old = family.room.get_absolute_url()
    owning.ban(family.id, family.owner, family.regular(2))
    sent.clear()
    code = owning.change_link(family.id, family.owner, family.room.code)
    assert owning.change_link(family.id, family.owner, family.room.code) == code
    assert ("Bilal", {"type": "room.departed"}) in sent
    assert signed_in(family.users[1]).get(old)["Location"] == f"/r/{code}/"
    assert [each.get(old).status_code for each in (Client(), signed_in(family.users[2]))] == [
        404
    ] * 2
    assert (
        signed_in(make_moderator("Meher")).get(f"/mod/rooms/{family.room.code}/").status_code == 200
    )


def test_someone_removed_for_good_stays_out_and_never_reads_what_was_said_meanwhile(family):
    chand = family.users[2]
    family.start()
    with pytest.raises(RefusedError, match="during a game"):
        owning.ban(family.id, family.owner, family.regular(2))
    owning.ban(family.finish().id, family.owner, family.regular(2))
    chat.say(family.id, family.host, "Good riddance")
    assert "for good" in signed_in(chand).get(f"/r/{family.room.code}/people/", follow=True).text
    with pytest.raises(ForbiddenError):
        membership.join(family.let_pass(days=30).id, chand)
    owning.lift_ban(family.id, family.owner, family.regular(2))
    assert chat.history_for(family.come(2).table, family.member(2)) == []


@pytest.mark.parametrize(
    ("typed", "pinned"),
    [
        (" meet.google.com/abc-defg-hij ", "https://meet.google.com/abc-defg-hij"),
        (
            "Join my call:\nHTTPS://call.whatsapp.com/voice/Ab1",
            "https://call.whatsapp.com/voice/Ab1",
        ),
        ("\u200ehttps://meet.example/x\u200f", "https://meet.example/x"),
        ("javascript:alert(1)", ""),
        ("http://meet.example/x", ""),
        ("https://meet.google.com@evil.example/", ""),
        ("https://a.example https://b.example", ""),
        ("https://meet.example/badword", ""),
        ("https://meet.example/" + "x" * 500, ""),
    ],
)
def test_a_voice_call_is_pinned_as_it_is_pasted_or_refused(family, typed, pinned):
    Switches.objects.update_or_create(pk=1, defaults={"banned_words": "badword"})
    assert post(family, 0, "voice", url=typed).status_code == (204 if pinned else 409)
    assert family.table.room.voice_url == pinned


def test_a_voice_call_is_only_for_those_inside_and_can_be_reported_and_taken_down(family):
    owning.pin_voice_call(family.id, family.owner, "https://méet.example/secret")
    assert "xn--met-bma.example</small>" in family.seen_by(1)["html"]["lasting"]
    assert "secret" not in Client().get(f"/r/{family.room.code}/people/", follow=True).text
    signed_in(family.users[1]).post(f"/r/{family.room.code}/report/?voice", {"ground": "spam"})
    staff = signed_in(make_moderator("Meher"))
    assert "example/secret" in staff.get(Report.objects.get().case.get_absolute_url()).text
    staff.post(f"/mod/rooms/{family.room.code}/unpin/", {"reason": "Spam"})
    assert family.table.room.voice_url == ""


def test_it_is_deleted_only_between_games_which_stay_whole(family):
    assert "when it is over" in post(family.start(), 0, "delete").text
    post(family.finish(), 0, "delete")
    assert (bool(family.table.room.closed_at), family.table.people) == (True, [])
    assert [player.name for player in family.game.players.all()] == ["Asha", "Bilal", "Chand"]


def test_someone_who_is_not_at_the_table_can_be_reported_from_the_rooms_page(family):
    client, people = signed_in(family.users[1]), f"/r/{family.room.code}/people/"
    report = f"/r/{family.room.code}/report/?member={family.member(2).pk}&from=people"
    family.go_home()

    assert escape(report) in client.get(people).text
    assert client.post(report, {"ground": Ground.NAME}).url == people
    assert Case.objects.get().subject == family.users[2]
