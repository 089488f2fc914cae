"""A room changes in one way only, and is read without a lock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine
from games.coach import hints
from games.live import overdue
from games.live.changes import NoChangeError, changing_table
from games.live.history import events_of
from games.live.table import LiveTable, read_table
from games.models import Room
from games.rooms import chat, presence
from tests.support.staff import make_admin
from tests.support.tables import Party, signed_in

HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")


def rename(table, name):
    table.room.name = name
    table.room.save(update_fields=["name"])


def test_a_change_is_numbered_and_told_without_being_asked(sent):
    party = Party()
    before = party.table.room.version
    sent.clear()
    with changing_table(party.id) as table:
        rename(table, "Sunday")
    assert [message["update"]["version"] for _name, message in sent] == [before + 1] * 3
    assert party.table.room.version == before + 1


def test_a_change_that_is_not_told_is_not_stored(sent):
    party = Party(name="Sunday")
    before = party.table.room.version
    sent.clear()
    with changing_table(party.id) as table:
        rename(table, "Monday")
        raise NoChangeError
    room = party.table.room
    assert (room.name, room.version, sent) == ("Sunday", before, [])


def test_nothing_that_was_read_without_the_lock_can_be_saved(sent):
    table = Party().deal(*HANDS).table
    for row in (table.room, table.members[0], table.deal.game, table.deal.players[0]):
        with pytest.raises(RuntimeError, match="changing_table"):
            row.save()


def test_a_room_is_not_changed_inside_its_own_change(sent):
    party = Party()
    with changing_table(party.id), pytest.raises(RuntimeError, match="already being changed"):
        party.arrive("Dev")


def test_a_reading_that_a_move_cuts_across_is_made_again(sent, monkeypatch):
    party, load, moves = Party().deal(*HANDS), LiveTable.load, ["0 QH"]

    def load_during_a_move(room):
        if moves:
            party.move(moves.pop())
        return load(room)

    monkeypatch.setattr(LiveTable, "load", load_during_a_move)
    monkeypatch.setattr("games.live.changes.ChangingTable.load", classmethod(load.__func__))
    table = read_table(party.id)
    assert (table.deal.game.seq, table.room.version) == (1, Room.objects.get().version)


def test_reading_and_talking_take_no_lock(sent):
    party = Party("Asha", bots=2).deal(*HANDS)
    asha, page = party.users[0], party.room.get_absolute_url()
    player, admin = signed_in(asha), signed_in(make_admin("Amna"))
    with CaptureQueriesContext(connection) as queries:
        assert player.get(page).status_code == 200
        assert player.get(f"{page}settings/").status_code == 200
        assert admin.get(f"/mod/rooms/{party.room.code}/").status_code == 200
        hints.ask(party.id, asha.pk)
        presence.arrive(party.id, asha.pk)
        chat.say(party.id, asha.pk, "Hello")
    on_rooms = [query["sql"] for query in queries if "games_room" in query["sql"]]
    assert on_rooms
    assert not [sql for sql in on_rooms if "UPDATE" in sql]


def test_a_bot_neither_replays_the_game_nor_reads_the_table_again(sent, monkeypatch):
    party = Party("Asha", bots=3, take_cards="off")
    party.deal("QH 5C 9S", "2H 6C 3S", "KH 7C 4S", "3H 8C 5S").move("0 QH")
    overdue.make_due_move(party.game.pk, 1)
    game, applied, apply = party.game, [], engine.apply
    monkeypatch.setattr(engine, "apply", lambda *args: applied.append(args[1]) or apply(*args))
    with CaptureQueriesContext(connection) as queries:
        overdue.make_due_move(game.pk, 2)
    assert [move.cards for move in applied] == [("2H",), ("KH",)]
    assert not [query for query in queries if "games_member" in query["sql"]]
    assert events_of(party.game) == party.game.record().history()
