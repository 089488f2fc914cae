"""Blocks, names and the word filter."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts import posing, word_filter
from accounts.lookalikes import lookalike_key
from games.errors import RefusedError
from games.models import Proposal, Ticket
from games.moderation import blocking, site
from games.ranked import matchmaking, queue
from games.rooms import chat, hosting, lobby, membership
from tests.moderation.test_room_tools import heard_by
from tests.support.client import PASSWORD, ROOM_DEFAULTS
from tests.support.events import someone
from tests.support.staff import guest
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def test_a_block_hides_chat_past_and_future(sent):
    party = Party()
    chat.say(party.id, party.users[2].pk, "before")
    blocking.set_blocked(party.users[1], party.users[2], blocked=True)
    sent.clear()
    chat.say(party.id, party.users[2].pk, "after")
    assert [name for name, _ in sent] == ["Asha", "Chand"]
    assert (heard_by(party, 1), len(heard_by(party, 0))) == ([], 2)


def test_a_host_is_rid_of_someone_they_block_once_the_game_is_over(sent):
    party = Party("Asha Bilal Chand Dua", is_public=True).start()
    blocking.set_blocked(party.users[0], party.users[1], blocked=True)
    assert not party.member(1).left_at
    assert party.finish().start().game.players.count() == 3
    with pytest.raises(RefusedError, match="not open to you"):
        membership.join(party.id, party.users[1])
    assert (len(lobby.public_rooms(party.users[1])), len(lobby.public_rooms())) == (0, 1)


def test_blocked_people_are_never_proposed_one_table():
    users = [someone(name) for name in "ABCDE"]
    for user in users[:4]:
        queue.join(user, 20)
    blocking.set_blocked(users[3], users[0], blocked=True)
    Ticket.objects.update(joined_at=timezone.now() - timedelta(minutes=9))
    matchmaking.sweep()
    assert not Proposal.objects.exists()
    queue.join(users[4], 20)
    seated = set(Proposal.objects.get().tickets.values_list("user__username", flat=True))
    assert len(seated) == 4
    assert not {"A", "D"} <= seated


def test_a_host_can_shut_guests_out(sent):
    party, gul = Party(), guest()
    membership.join(party.id, gul)
    hosting.change_settings(party.id, party.host, {"accounts_only": True})
    assert party.table.find(gul.pk) is None
    with pytest.raises(RefusedError, match="people with accounts"):
        membership.join(party.id, gul)


POSERS = [
    *[
        "BILAL",
        "BiIaI",
        "Bi1a1",
        "Βilal",
        "Bіlаl",
        "Ｂｉｌａｌ",
        "Bil\u200dal",
        "Bilal\u3164",
        "Bílal",
        "B.i.l.a.l",
        "Bilal\ufe0f",
    ],
    *["علي", "عَلی", "عـلی"],
    *[
        "Admin",
        "аdmin",
        "ADM1N",
        "TheAdmin",
        "Site admin 2",
        "rnoderator",
        "Mod_Ali",
        "Mod99",
        "a d m i n",
    ],
    *[
        "Koel",
        "K0EL",
        "Koel 2",
        "Ali bot",
        "AliBot",
        "Getaway Team",
        "Site Support",
        "siteadmins",
        "Mods",
        "मॉडरेटर",
        "Deleted player",
        "\u3164",
    ],
]
INNOCENTS = [
    "Bilal 2",
    "Bilal Khan",
    "Badminton",
    "Sara S",
    "Bulbul 92",
    "Ahmod",
    "Modi",
    "Abbott",
    "Talbot",
    "ਸਿਮਰਨ",
    "عائشہ",
    "Scunthorpe",
]


@pytest.mark.parametrize("name", POSERS + INNOCENTS)
def test_a_name_cannot_pose(name):
    for taken in ("Bilal", "علی"):
        someone(taken)
    if name in INNOCENTS:
        assert posing.check_name(name) is None
    else:
        with pytest.raises(ValidationError):
            posing.check_name(name)


def test_sign_up_and_nicknames_are_both_checked():
    someone("Bilal")
    sign_up = {"username": "BiIaI", "email": "b@example.org", "password1": PASSWORD}
    assert "looks like it" in Client().post("/accounts/signup/", sign_up).text
    assert (
        "looks like it" in Client().post("/rooms/new/", ROOM_DEFAULTS | {"nickname": "bilal"}).text
    )


def test_two_guests_who_look_alike_are_told_apart_at_the_table():
    party = Party()
    for name in ("Ali", "AIi"):
        membership.join(party.id, guest(name))
    assert [member.name for member in party.table.members[-2:]] == ["Ali", "AIi 2"]


@given(
    st.text("abcdefghijklmnopqrstuvwxyz", min_size=1),
    st.sampled_from("\u200b\u200c\u2060\u034f\u3164"),
)
def test_case_and_hidden_characters_never_change_a_key(name, hidden):
    assert (
        lookalike_key(name)
        == lookalike_key(hidden.join(name.upper()))
        == lookalike_key(name.title())
    )


@pytest.mark.parametrize(
    ("text", "filtered"),
    [
        *[
            (text, True)
            for text in (
                "you DONKEY!",
                "d0nk3y",
                "d o n k e y",
                "dоnkey",
                "don\u200bkey",
                "BigDonkey7",
                "گدھا ہو",
                "rottenegg",
                "bad  apple",
            )
        ],
        *[
            (text, False)
            for text in ("donkeys", "don key", "bad apples", "forgotten", "👏", "Bhaabi")
        ],
    ],
)
def test_the_word_filter(mod, text, filtered):
    site.set_words(mod, "donkey\nگدھا\nrotten*\nbad apple", "Tidying")
    assert word_filter.is_filtered(text) == filtered


def test_the_filter_covers_chat_and_names_and_refuses_a_list_that_would_match_everything(mod):
    site.set_words(mod, "donkey", "Tidying")
    party = Party()
    with pytest.raises(RefusedError, match="does not allow"):
        chat.say(party.id, party.host, "donkey")
    for fields in ({"nickname": "Donkey"}, {"nickname": "Gul", "name": "Donkey den"}):
        assert "does not allow" in Client().post("/rooms/new/", ROOM_DEFAULTS | fields).text
    for entry in ("*", "a*", "!!", "d*y"):
        with pytest.raises(ValidationError):
            word_filter.validate_list(entry)
