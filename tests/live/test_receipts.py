"""A message that is sent again is carried out once, and answered alike each time."""

import pytest
from django.db import OperationalError

from games.errors import RefusedError
from games.models import Receipts
from games.sockets import passes
from tests.support.races import at_once
from tests.support.tables import Party, signed_in

HANDS = ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S"]


def sender(party, index):
    session = signed_in(party.users[index]).cookies["sessionid"].value
    room_pass = passes.admit(session, party.room.code)
    return lambda **message: passes.perform(room_pass, message)


def position(party):
    return {"game": party.game.key, "seq": party.game.seq}


def test_a_copy_of_a_card_gets_a_receipt_even_after_the_next_deal(sent):
    party = Party().deal(*HANDS)
    send, card = sender(party, 0), {"do": "play", "card": "QH", "id": "a-1", **position(party)}
    assert send(**card)
    party.move("1 2H")
    assert send(**card)
    assert party.game.seq == 2
    party.finish().deal(*HANDS)
    assert send(**card)
    assert party.game.seq == 0


def test_a_stale_card_is_not_taken_for_a_copy(sent):
    party = Party(turn_seconds=30, on_timeout="play").deal("QH", *HANDS[1:])
    before = position(party)
    party.run_out_of_time()
    party.move("1 2H")
    # A bot played the first, and the second was never this seat's.
    for index, card in ((0, "QH"), (1, "6C"), (2, "2H")):
        with pytest.raises(RefusedError, match="already moved on"):
            sender(party, index)(do="play", card=card, id="a-1", **before)


def test_a_late_copy_of_a_take_does_not_undo_its_cancelling(sent):
    party = Party(take_cards="free").deal(*HANDS)
    party.move("0 QH, 1 2H, 2 KH, 2 7C")
    send, take = sender(party, 0), {"do": "take", "id": "a-1", **position(party)}
    send(**take)
    assert party.game.queued_takes == [[0, 1]]
    send(do="cancel_take", id="a-2")
    send(**take)
    assert party.game.queued_takes == []


def test_the_same_words_are_said_once_for_each_id_and_page(sent):
    party = Party()
    send = sender(party, 0)
    for stamp in ("a-1", "a-1", "b-1", "a-2", "b-1", "a-1"):
        send(do="chat", text="Shabash", id=stamp)
    sender(party, 1)(do="chat", text="Shabash", id="a-1")
    assert party.room.messages.count() == 4


def test_a_copy_of_a_refused_message_is_refused_though_it_would_now_pass(sent):
    party = Party(chat="off")
    send = sender(party, 0)
    for _ in range(2):
        with pytest.raises(RefusedError, match="Chat is off"):
            send(do="chat", text="Hello", id="a-1")
        type(party.room).objects.update(chat="text")
    assert not party.room.messages.exists()


def test_a_message_that_was_not_stored_leaves_no_receipt(sent, monkeypatch):
    party = Party()
    send = sender(party, 0)

    def lose_the_database(*args, **options):
        raise OperationalError

    with monkeypatch.context() as patch, pytest.raises(OperationalError):  # noqa: PT012
        patch.setattr(Receipts, "save", lose_the_database)
        send(do="chat", text="Hello", id="a-1")
    send(do="chat", text="Hello", id="a-1")
    assert party.room.messages.count() == 1


@pytest.mark.parametrize("stamp", ["", "a", "a-", "A-1", "a-1234567890", "a" * 17 + "-1", 7, None])
def test_a_malformed_id_is_named(sent, stamp):
    with pytest.raises(RefusedError, match="wrong “id”"):
        sender(Party("Asha"), 0)(do="chat", text="Hello", id=stamp)


def test_only_so_many_pages_are_remembered(sent):
    party = Party("Asha")
    send = sender(party, 0)
    for page in range(12):
        with pytest.raises(RefusedError):
            send(do="skip", id=f"{page}-1")
    assert len(Receipts.objects.get().latest) == 8


def test_copies_on_several_sockets_at_once_are_one_message(transactional_db, no_nudges):
    party = Party("Asha")
    send = sender(party, 0)
    at_once(*[lambda: send(do="chat", text="Hello", id="a-1")] * 4)
    assert party.room.messages.count() == 1
