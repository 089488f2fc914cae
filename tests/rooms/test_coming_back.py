"""What was done to someone while they were away is told when they come back."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone, translation

from games.errors import RefusedError
from games.live.changes import changing_table
from games.models import Measure, Member, Room
from games.moderation.room_tools import Intervention
from games.rooms import chat, hosting, membership, presence
from tests.rooms.test_presence import silent
from tests.support.events import Evening
from tests.support.staff import make_moderator
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.usefixtures("sent")


def door(party, index):
    return signed_in(party.users[index]).get(party.room.get_absolute_url()).text


def notices_on_return(party, index, sent):
    sent.clear()
    presence.arrive(party.id, party.users[index].pk)
    member = party.member(index)
    asides = [message.get("content", {}) for name, message in sent if name == member.name]
    return [aside["notice"] for aside in asides if "notice" in aside]


@pytest.fixture(params=["A moderator", "A club organiser"])
def room(request):
    """A party, the tools of someone who moderates its room, and what they are called."""
    party = Party()
    if request.param == "A moderator":
        actor = make_moderator("Meher")
    else:
        evening = Evening(0)
        evening.club.rooms.create(room=party.room)
        actor = evening.organiser
    return party, Intervention(actor, party.id, "Cooling off"), request.param


def test_a_host_who_was_replaced_is_told_once(sent):
    party = Party()
    silent("Asha", seconds=120)
    assert notices_on_return(party, 0, sent) == ["While you were offline, Bilal became the host."]
    silent("Asha", seconds=20)
    assert notices_on_return(party, 0, sent) == []


def test_someone_made_host_while_offline_is_told(sent):
    party = Party("Asha Bilal")
    silent("Bilal", seconds=20)
    membership.leave(party.id, party.host)
    assert notices_on_return(party, 1, sent) == ["You are now the host."]


def test_the_door_says_why_someone_is_out_and_only_to_them():
    party = Party("Asha Bilal Chand Dev").deal("QH 5C", "2H 6C", "KH 7C", "3H 8C")
    silent("Bilal", seconds=20)
    hosting.remove(party.id, party.host, party.member(1).pk)
    silent("Chand", minutes=31)
    presence.release_absent_members()
    assert "The host removed you from this room. You left this game or were" in door(party, 1)
    assert "Join the room" in door(party, 1)
    assert "You were offline for 30 minutes" in door(party, 2)
    membership.join(party.id, party.users[1])
    membership.leave(party.id, party.users[1].pk)
    assert "The host removed" not in door(party, 1)


def test_a_mute_is_explained_at_the_table_and_in_notices_and_can_be_undone_after_leaving(room):
    party, tools, who = room
    silent("Bilal", seconds=20)
    tools.set_muted(party.member(1).pk, muted=True)
    sentence = f"{who} muted you in this room: Cooling off"
    assert f"data-announce>{sentence}" in party.seen_by(1)["html"]["staff-note"]
    assert "Cooling off" not in str(party.seen_by(0))
    with pytest.raises(RefusedError, match=sentence):
        chat.say(party.id, party.users[1].pk, "hi")
    membership.leave(party.id, party.users[1].pk)
    bilal = signed_in(party.users[1])
    assert 'id="has-news"' in bilal.get("/").text
    page = bilal.get("/account/notices/").text
    assert (sentence in page, "No moderator has acted" in page) == (True, False)

    console = signed_in(tools.actor).get(f"/mod/rooms/{party.room.code}/").text
    assert "Unmute" in console
    tools.set_muted(party.member(1).pk, muted=False)
    assert "You were unmuted." in bilal.get("/account/notices/").text
    assert not party.member(1).is_silenced


def test_a_deleted_message_is_in_notices_without_the_logs_reason(room):
    party, tools, who = room
    chat.say(party.id, party.host, "rude")
    tools.set_hidden(party.room.messages.get().pk, hidden=True)
    page = signed_in(party.users[0]).get("/account/notices/").text
    assert (f"{who} deleted a message of yours." in page, "Cooling off" in page) == (True, False)


def test_a_removal_names_the_right_role_even_after_the_bar_and_not_for_a_later_one(room):
    party, tools, who = room
    tools.remove(party.member(1).pk)
    assert door(party, 1).count(f"{who} removed you from this room: Cooling off") == 1
    Member.objects.update(barred_until=timezone.now() - timedelta(seconds=1))
    assert door(party, 1).count(f"{who} removed you from this room: Cooling off") == 1
    with changing_table(party.id) as table:
        membership.add_person(table, party.users[1])
    hosting.remove(party.id, party.host, party.member(1).pk)
    assert door(party, 1).count("The host removed you") == 1
    assert "Cooling off" not in door(party, 1)


def test_a_closing_is_in_the_readers_language(room):
    party, tools, who = room
    party.start()
    with translation.override("ur"):
        tools.close()
    assert f"{who} closed this room: Cooling off" in door(party, 1)
    assert "The game was stopped" in door(party, 1)


def test_earlier_mutes_and_closings_are_taken_from_the_staff_log(room):
    party, tools, who = room
    tools.set_muted(party.member(1).pk, muted=True)
    tools.close()
    Measure.objects.all().delete()
    Room.objects.update(closed_because="", closed_by_staff=True, notice="In Urdu")
    migration = import_module("games.migrations.0010_earlier_measures_and_names")
    migration.copy_from_the_staff_log(apps, None)
    assert f"{who} closed this room: Cooling off" in door(party, 1)
    assert f"{who} muted you" in signed_in(party.users[1]).get("/account/notices/").text


def test_someone_whom_one_has_muted_can_be_unmuted_after_they_leave():
    party = Party()
    chat.say(party.id, party.users[1].pk, "bye")
    chat.set_muted(party.id, party.host, party.member(1).pk, muted=True)
    membership.leave(party.id, party.users[1].pk)
    assert "Unmute" in party.seen_by(0)["html"]["people"]
    chat.set_muted(party.id, party.host, party.member(1).pk, muted=False)
    assert "Bilal" not in party.seen_by(0)["html"]["people"]
    assert len(chat.history_for(party.table, party.member(0))) == 1
