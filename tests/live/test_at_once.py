"""A card that is stored by one statement. SQLite goes the usual way, and must end up the same."""

from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine
from games.engine import Action
from games.errors import RefusedError
from games.live import broadcast, overdue, play, remembered
from games.rooms import pauses
from games.sockets import passes
from tests.support.games import random_game
from tests.support.races import at_once
from tests.support.tables import Party, signed_in

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_nudges")]
HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")


def sending(party, index):
    room_pass = passes.admit(signed_in(party.users[index]).session.session_key, party.room.code)
    key = party.game.key
    return lambda card, seq: passes.perform(
        room_pass, {"do": "play", "card": card, "game": key, "seq": seq}
    )


def after_a_card():
    party = Party().deal(*HANDS)
    party.move("0 QH")
    return party, sending(party, 1)


def test_a_whole_game_is_stored_and_told_in_order_with_a_statement_for_most_cards(monkeypatch):
    party, rng, told = Party(take_cards="off"), Random(1), []
    monkeypatch.setattr(
        broadcast, "_envelopes", lambda table: told.append(table.room.version) or ()
    )
    setup = random_game(party.room.rules, 3, rng).setup
    party.deal(*map(" ".join, setup.hands), leader=setup.leader)
    senders, statements = [sending(party, index) for index in range(3)], []
    while not (state := party.state).outcome:
        if (game := party.game).wake_at:
            overdue.make_due_move(game.pk, game.seq)
            continue
        card = rng.choice(engine.view_for(state, state.turn).playable)
        with CaptureQueriesContext(connection) as queries:
            assert senders[state.turn](card, game.seq)
        statements.append(len(queries))
        assert party.game.record().last_state() == party.state
        assert party.game.seq == game.seq + 1
    assert told == list(range(told[0], party.table.room.version + 1))
    assert sorted(player.place for player in party.game.players.all()) == [1, 2, 3]
    usual = sorted(statements)[len(statements) * 3 // 4]
    assert usual == (1 if connection.vendor == "postgresql" else 6)


def test_a_change_by_another_process_is_not_played_over():
    party, send = after_a_card()
    kept = remembered.take(party.id)
    pauses.grant(party.id, party.host)
    remembered.keep(kept)
    with pytest.raises(RefusedError, match="paused"):
        send("2H", 1)
    assert (party.game.seq, party.game.moves.count()) == (1, 1)


def test_a_card_that_follows_another_processs_is_not_refused_for_it():
    party, _send = after_a_card()
    kept = remembered.take(party.id)
    party.move("1 2H")
    remembered.keep(kept)
    assert sending(party, 2)("KH", 2)
    assert party.game.seq == 3


def test_someone_who_has_been_signed_out_plays_nothing():
    party, send = after_a_card()
    version = party.table.room.version
    Session.objects.all().delete()
    assert not send("2H", 1)
    assert (party.table.room.version, party.game.moves.count()) == (version, 1)


def test_a_card_racing_its_copy_is_stored_once():
    party, send = after_a_card()
    key, bilal = party.game.key, party.users[1].pk
    refusals = at_once(
        lambda: send("2H", 1),
        lambda: play.submit_move(party.id, bilal, key, 1, Action.PLAY, ("2H",)),
    )
    assert (len(refusals), party.game.seq, party.game.moves.count()) == (1, 2, 2)
