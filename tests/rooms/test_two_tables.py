"""Two tables are one room: one door, one chat, and the same people kept out."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Action
from games.errors import ForbiddenError, RefusedError
from games.kept import owning
from games.live import play
from games.live.changes import changing_table
from games.models import Member, Parting, Room
from games.moderation import blocking
from games.moderation.room_tools import Intervention
from games.rooms import chat, hosting, lobby, membership, presence, splitting
from games.rooms.seats import moving
from games.sockets import watch
from games.sockets.passes import admit
from tests.support.staff import guest, make_admin
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.usefixtures("sent")


def names(members):
    return [member.name for member in members]


def split(people="Asha Bilal Chand Dua Esha Farid", **settings):
    first = Party(people, **{"is_kept": True, "turn_seconds": 0} | settings)
    splitting.split(first.id, first.host)
    second = Party.in_room(first.room.second_tables.get())
    second.host = second.users[0].pk
    return first, second


def heard(sent):
    readers = sorted(name for name, message in sent if "chat" in message.get("content", ()))
    sent.clear()
    return " ".join(readers)


def history(party, index):
    table = party.table
    return [item["spoken"] for item in chat.history_for(table, table.member(party.users[index].pk))]


def test_each_table_deals_and_the_one_link_leads_everyone_to_theirs():
    first, second = split(is_public=True)
    assert names(first.start().table.running.players) == ["Asha", "Bilal", "Chand"]
    with pytest.raises(ForbiddenError):
        hosting.start_game(second.id, second.users[1].pk)
    assert names(second.start().table.running.players) == ["Dua", "Esha", "Farid"]
    link, there = first.room.get_absolute_url(), second.room.get_absolute_url()
    dua, stranger = signed_in(second.users[0]), signed_in(person("Zed"))
    assert dua.get(link).url == there
    assert admit(dua.session.session_key, first.room.code) is None
    assert f'{link}" readonly' in dua.get(there).text
    assert stranger.post(there).url == link
    assert "At table 2:" in stranger.get(link).text
    assert list(lobby.public_rooms()) == list(lobby.rooms_of(second.users[0])) == [first.room]
    first.arrive("Gul")
    first.arrive("Hina")
    assert (first.table.here[-1].name, second.table.here[-1].name) == ("Gul", "Hina")
    assert second.member(0).regular_id == first.member(3).regular_id

    with pytest.raises(RefusedError, match="still playing"):
        splitting.move(first.id, first.host, first.member(3).pk, to_second=False)
    with pytest.raises(RefusedError, match="Table 2 is playing"):
        splitting.join(first.id, first.host)
    with pytest.raises(RefusedError, match="during a game"):
        hosting.remove(first.id, first.host, first.member(3).pk)
    first.finish()
    second.finish()
    splitting.join(first.id, first.host)
    assert {"Gul", "Hina"} < set(names(first.table.lineup))
    assert dua.get(there).url == link
    assert dua.get(link).status_code == 200
    assert Room.objects.get(pk=second.id).closed_at


def test_one_chat_obeys_mutes_blocks_silencing_and_held_back_messages(sent):
    first, second = split()
    first.arrive("Gul")
    hina = first.arrive("Hina")
    dua, esha, farid = second.users
    chat.set_muted(first.id, esha.pk, first.member(1).pk, muted=True)
    blocking.set_blocked(farid, first.users[1], blocked=True)
    chat.say(first.id, first.users[1].pk, "From one")
    assert heard(sent) == "Asha Bilal Chand Dua Gul Hina"
    assert [len(history(second, index)) for index in range(3)] == [1, 0, 0]
    membership.set_only_watching(second.id, hina.pk, only_watching=True)
    second.start()
    chat.say(second.id, hina.pk, "From the side")
    assert heard(sent) == "Asha Bilal Chand Gul Hina"
    assert len(history(second, 0)) == 1
    held = first.room.messages.latest("id").pk
    for room in (first.room, second.room):
        assert signed_in(dua).get(f"/r/{room.code}/report/?message={held}").status_code == 409
    assert len(history(second.finish(), 0)) == 2
    Intervention(make_admin("Amna"), second.id, "Rude").set_muted(second.member(0).pk, muted=True)
    with pytest.raises(RefusedError, match="Rude"):
        chat.say(second.id, dua.pk, "Still here")
    assert not second.room.messages.exists()


def test_whoever_is_put_out_of_the_room_is_out_of_both_tables_and_learns_no_new_link():
    first, second = split()
    dua, esha, farid = second.users
    with pytest.raises(ForbiddenError):
        hosting.remove(first.id, dua.pk, first.member(0).pk)
    with pytest.raises(ForbiddenError):
        hosting.change_settings(second.id, dua.pk, {"is_public": True})
    owning.ban(first.id, first.users[0], first.member(3).regular_id)
    blocking.set_blocked(first.users[0], esha, blocked=True)
    assert names(second.table.people) == ["Farid"]
    with pytest.raises(ForbiddenError):
        membership.join(second.id, dua)
    new = owning.change_link(first.id, first.users[0], first.room.code)
    reply = signed_in(dua).get(second.room.get_absolute_url(), follow=True)
    assert reply.status_code == 404
    assert new not in reply.text
    for user in first.users[:3]:
        membership.leave(first.id, user.pk)
    assert not first.table.room.is_asleep
    membership.leave(second.id, farid.pk)
    assert first.table.room.is_asleep
    assert second.table.room.closed_at


def test_a_move_at_either_table_costs_no_more_than_in_any_room(django_assert_max_num_queries):
    for party in split():
        party.deal("QH 5C 9S", "2H 6C 3S", "KH 7C 4S").move("0 QH")
        key = party.game.key
        with django_assert_max_num_queries(5):
            play.submit_move(party.id, party.users[1].pk, key, 1, Action.PLAY, ("2H",))


def test_a_seat_at_the_second_table_changes_browsers_with_its_cards():
    first, second = split()
    second.start()
    other_phone = guest("Other")
    with changing_table(first.id) as table:
        moving.move(table, table.member(second.users[1].pk), other_phone, Parting.CLAIMED)
    table = second.table
    assert names(table.people) == ["Dua", "Esha", "Farid"]
    assert table.running.seat_of(table.member(other_phone.pk)) == 1
    assert table.member(other_phone.pk).regular_id == second.member(1).regular_id
    moving.take_back(first.id, second.users[1])
    assert second.table.running.players[1].user == second.users[1]


def test_the_host_may_sit_at_either_table_and_two_on_one_phone_sit_at_the_same():
    first, second = split()
    Member.objects.filter(pk=first.member(0).pk).update(shares_with=first.member(1))
    splitting.move(first.id, first.host, first.member(0).pk, to_second=True)
    table = second.table
    assert table.member(first.host).shares_with_id == table.member(first.users[1].pk).pk
    assert [p.name for p in table.people if p.is_in_charge] == ["Asha"]
    assert [p.name for p in first.table.here if p.is_in_charge] == ["Chand"]
    with pytest.raises(RefusedError, match="table 1 empty"):
        splitting.move(first.id, first.host, first.member(2).pk, to_second=True)
    long_ago = timezone.now() - timedelta(minutes=1)
    Member.objects.update(seen_at=long_ago)
    watch._read_roll({admit(signed_in(first.users[0]).session.session_key, second.room.code)})
    assert first.member(0).seen_at > long_ago
    first.go_offline(3)
    second.go_offline(0)
    presence.arrive(second.id, second.host)
    assert first.member(3).online

    Room.objects.update(used_at=timezone.now() - timedelta(hours=7))
    first.arrive("Gul")
    assert len(first.table.people_here) == 7
    assert second.table.room.closed_at


def test_both_tables_show_one_tally_as_soon_as_either_finishes(sent):
    first, second = split()
    first.start().finish()
    second.start()
    sent.clear()
    second.finish()
    updates = {name: message["update"] for name, message in sent if "update" in message}
    for reader in ("Asha", "Farid"):
        assert updates[reader]["html"]["tally"].count("of 1") == 6
