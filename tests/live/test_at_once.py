"""A card that is stored by one statement. SQLite goes the usual way, and must end up the same."""

import asyncio
import os
from functools import partial
from random import Random

import psycopg
import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine
from games.engine import Action
from games.errors import RefusedError
from games.live import at_once as storing
from games.live import broadcast, overdue, play, remembered
from games.models import StoredMove
from games.rooms import pauses
from games.sockets import cards, messages, passes
from tests.support.games import random_game
from tests.support.races import at_once
from tests.support.tables import Party, signed_in

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_nudges")]
HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")


def pass_of(party, index):
    return passes.admit(signed_in(party.users[index]).session.session_key, party.room.code)


def card_of(room_pass, message):
    play = partial(messages.play_card, message, room_pass.credential.user_id)
    return storing.Card(room_pass.room_id, room_pass.credential, play)


def sending(party, index):
    room_pass, key = pass_of(party, index), party.game.key

    def send(card, seq):
        message = {"do": "play", "card": card, "game": key, "seq": seq}
        if storing.is_worth_trying(party.id) and storing.store([card_of(room_pass, message)])[0]:
            return True
        return passes.perform(room_pass, message)

    return send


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


def second_cards(count):
    """At each of so many tables, what Bilal's socket has and sends."""
    parties = [Party(f"Asha{n} Bilal{n} Chand{n}").deal(*HANDS) for n in range(count)]
    for party in parties:
        party.move("0 QH")
    message = {"do": "play", "card": "2H", "seq": 1}
    return parties, [(pass_of(party, 1), message | {"game": party.game.key}) for party in parties]


@pytest.mark.only_postgresql
def test_cards_that_go_together_share_a_round_trip_and_not_a_fate(monkeypatch):
    parties, sent = second_cards(6)
    _first, locked, signed_out, wrong, untold, _last = parties
    Session.objects.filter(pk=sent[parties.index(signed_out)][0].credential.session_key).delete()
    sent[parties.index(wrong)][1]["card"] = "6C"
    told = []

    def tell(table):
        assert table.room.pk != untold.id
        told.append(table.room.pk)

    monkeypatch.setattr(storing, "tell_of", tell)
    url, name = os.environ["TEST_DATABASE_URL"], connection.settings_dict["NAME"]
    with psycopg.connect(url, dbname=name) as other, CaptureQueriesContext(connection) as queries:
        other.execute("SELECT FROM games_room WHERE id = %s FOR UPDATE", [locked.id])
        stored = storing.store([card_of(*each) for each in [*sent, sent[0]]])
    assert stored == [True, False, False, False, True, True, False]
    assert (len(queries), told) == (1, [parties[0].id, parties[-1].id])
    assert [party.game.moves.count() for party in parties] == [2, 1, 1, 1, 2, 2]
    assert all(party.game.record().last_state() == party.state for party in parties)
    assert passes.perform(*sent[parties.index(locked)])
    assert locked.game.seq == 2


@pytest.mark.only_postgresql
def test_if_one_statement_fails_none_is_stored_and_each_may_go_the_usual_way():
    (sound, clashing), sent = second_cards(2)
    StoredMove.objects.create(game=clashing.game, seq=2, seat=1, action=Action.PLAY)
    assert storing.store([card_of(*each) for each in sent]) == [False, False]
    assert sound.game.seq == 1
    assert passes.perform(*sent[0])
    assert sound.game.seq == 2


def test_cards_that_wait_go_a_few_at_a_time_and_each_gets_its_own_answer(monkeypatch):
    batches = []

    def store(batch):
        batches.append([card.room_id for card in batch])
        if 3 in batches[-1]:
            raise ConnectionError
        return [card.room_id % 2 == 0 for card in batch]

    async def send_all():
        each = (passes.RoomPass(None, room_id, 1) for room_id in range(5))
        asking = (cards.is_stored_at_once(room_pass, {"do": "play"}) for room_pass in each)
        return await asyncio.gather(*asking, return_exceptions=True)

    monkeypatch.setattr(storing, "store", store)
    monkeypatch.setattr(storing, "is_worth_trying", lambda room_id: True)
    monkeypatch.setattr(cards, "_MOST_AT_ONCE", 2)
    answers = [type(a) if isinstance(a, Exception) else a for a in asyncio.run(send_all())]
    assert batches == [[0, 1], [2, 3], [4]]
    assert answers == [True, False, ConnectionError, ConnectionError, True]
