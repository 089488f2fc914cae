import pytest

from games.errors import RefusedError
from games.models import ChatMessage
from games.moderation.room_tools import Intervention
from games.rooms import chat
from tests.support.staff import make_moderator
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def readers(sent):
    names = [name for name, message in sent if "chat" in message.get("content", ())]
    sent.clear()
    return names


def history(party, index):
    return [item["spoken"] for item in chat.history_for(party.table, party.member(index))]


def test_a_spectators_words_reach_nobody_who_is_still_playing(sent):
    party = Party().deal("QH 5C", "2H 6C", "KH 7C")
    spectator = party.arrive("Dev")
    party.move("0 ask, 1 give")
    chat.say(party.id, spectator.pk, "Chand has the King")
    assert readers(sent) == ["Bilal", "Dev"]
    assert history(party, 0) == []
    chat.say(party.id, party.host, "hello")
    assert readers(sent) == ["Asha", "Bilal", "Chand", "Dev"]
    party.finish()
    assert history(party, 0) == ["Dev says: Chand has the King", "Asha says: hello"]


def test_a_mute_is_personal_and_can_be_undone(sent):
    party = Party()
    chat.set_muted(party.id, party.host, party.member(1).pk, muted=True)
    chat.say(party.id, party.users[1].pk, "👏")
    assert readers(sent) == ["Bilal", "Chand"]
    assert history(party, 0) == []
    chat.set_muted(party.id, party.host, party.member(1).pk, muted=False)
    assert history(party, 0) == ["Bilal says: Well played"]


@pytest.mark.parametrize(
    ("mode", "text", "reason"),
    [
        ("off", "👏", "Chat is off"),
        ("reactions", "hello", "reactions only"),
        ("text", " \n\x00", "Type a message"),
        ("text", "x" * 201, "at most 200 characters"),
    ],
)
def test_a_refused_message_says_why(mode, text, reason):
    party = Party(chat=mode)
    with pytest.raises(RefusedError, match=reason):
        chat.say(party.id, party.host, text)
    assert not party.room.messages.exists()


def test_the_rate_is_limited_for_each_person():
    party = Party()
    for _ in range(5):
        chat.say(party.id, party.host, "hi")
    with pytest.raises(RefusedError, match="5 messages in 10 seconds"):
        chat.say(party.id, party.host, "hi")
    chat.say(party.id, party.users[1].pk, "hi")
    assert party.room.messages.count() == 6


def test_markup_stays_text_and_control_characters_go():
    party = Party()
    chat.say(party.id, party.host, "<b>hi</b>\x00\ud800\u202e %(name)s")
    (item,) = chat.history_for(party.table, party.member(1))
    assert "&lt;b&gt;hi&lt;/b&gt; %(name)s" in item["html"]


def released_to(sent):
    names = [name for name, message in sent if message["type"] == "chat.released"]
    sent.clear()
    return names


def test_what_was_kept_from_a_player_is_sent_as_soon_as_they_are_out_of_the_game(sent):
    party = Party().deal("QH 5C", "2H 6C", "KH 7C")
    chat.say(party.id, party.arrive("Dev").pk, "Sorry I am late")
    party.move("0 ask")
    assert released_to(sent) == []
    party.move("1 give")
    assert released_to(sent) == ["Bilal"]
    party.move("0 offer, 2 accept")
    assert released_to(sent) == ["Asha", "Chand"]
    party.start().finish()
    assert released_to(sent) == []


def test_it_is_sent_when_the_game_is_stopped_too(sent):
    party = Party().start()
    chat.say(party.id, party.arrive("Dev").pk, "Sorry I am late")
    Intervention(make_moderator("Meher"), party.id, "Stuck").abort(party.game.key)
    assert {"Asha", "Bilal", "Chand"} <= set(released_to(sent))


@pytest.mark.parametrize("kept_by", ["mute", "game", "moderator", "block"])
def test_messages_that_are_not_shown_push_out_none_that_are(kept_by):
    party = Party().start()
    dev = party.arrive("Dev")
    for author, hiding in (
        (party.member(1), {}),
        (party.member(3), {"is_hidden": kept_by == "moderator"}),
    ):
        watching = party.game if hiding and kept_by == "game" else None
        party.room.messages.bulk_create(
            ChatMessage(room=party.room, author=author, text=number, watching=watching, **hiding)
            for number in range(110)
        )
    if kept_by == "mute":
        chat.set_muted(party.id, party.host, party.member(3).pk, muted=True)
    if kept_by == "block":
        party.users[0].blocks.create(blocked=dev)
    assert history(party, 0) == [f"Bilal says: {number}" for number in range(10, 110)]
