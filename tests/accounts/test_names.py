"""Names are taken as people really type them."""

from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from accounts.lookalikes import look_alike
from accounts.models import User
from accounts.names import name_key, tidy, validate_name
from accounts.posing import check_name
from games.moderation import sanctions
from games.rooms import membership
from tests.support.accounts import sign_up, signs_in
from tests.support.staff import guest
from tests.support.tables import Party, person, signed_in
from tournaments.models import Club

pytestmark = pytest.mark.django_db
LISTED = (Path(__file__).parent / "common_names.txt").read_text(encoding="utf-8")
COMMON = [name for line in LISTED.splitlines() for name in line.split(", ")]
# As an Urdu keyboard types each, and as an Arabic one does.
KEYBOARDS = [("علی", "علي"), ("کامران", "كامران"), ("عائشہ", "عائشة"), ("احمد ۲", "أحمد ٢")]


def test_common_names_are_all_taken_side_by_side():
    refused = {}
    for name in COMMON:
        try:
            validate_name(name)
            check_name(name)
            User.objects.create(username=name)
        except ValidationError as error:
            refused[name] = error.messages
    assert (refused, User.objects.count() > 400) == ({}, True)


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("D’Souza", "D’Souza"),
        ("\u200fعلی\u200e خان", "علی خان"),
        ("\u202aAsha\u00a0Rao\u202c", "Asha Rao"),
        ("\ufeff\u200b Asha\u202f\u2060Rao", "Asha Rao"),
        ("\u2068" + "x" * 24 + "\u2069", "x" * 24),
    ],
)
def test_a_pasted_name_is_the_same_as_a_typed_one(client, pasted, name):
    sign_up(client, pasted)
    assert (User.objects.get().name, signs_in(pasted), signs_in(name)) == (name, True, True)


@pytest.mark.parametrize(("made", "typed"), [*KEYBOARDS, ("D’Souza", "d'souza"), ("Raj2", "raj२")])
def test_a_name_is_one_name_on_any_keyboard(client, made, typed):
    person(made)
    assert signs_in(typed)
    assert made in client.get(f"/players/{typed}/").text
    assert "already exists" in sign_up(client, typed).text
    with pytest.raises(ValidationError):
        check_name(typed)


@pytest.mark.parametrize(("made", "typed"), [*KEYBOARDS, ("Élodie [2]", "éLODIE [")])
def test_searches_find_it_too(made, typed):
    moderator = signed_in(User.objects.create_superuser("Root"))
    party = Party(name=made)
    membership.join(party.id, guest(made))
    Club.objects.create(name=made)
    for path in ("/mod/people/", "/mod/rooms/", "/clubs/"):
        assert f"{made}</bdi>" in moderator.get(path, {"q": typed}).text, path
        assert made not in moderator.get(path, {"q": "(.*)"}).text, path


@pytest.mark.parametrize(
    ("poser", "name"),
    [
        *[("AIi", "Ali"), ("BiIaI", "BILAL"), ("BlLAL", "Bilal"), ("B1lal", "Bilal")],
        *[("lmran", "Imran"), ("Pau1", "Paul"), ("BilalKhan", "Bilal Khan"), ("Аlі", "Ali")],
    ],
)
def test_a_stroke_cannot_pose_as_a_letter(poser, name):
    assert look_alike(poser, name)
    assert look_alike(name, poser)


@given(st.text("aiIlL1 .", min_size=1, max_size=8))
def test_a_name_looks_like_itself_in_any_case(name):
    assert all(look_alike(name, same) for same in (name, f" {name}\u200b"))
    assert name_key(name) == name_key(name.upper()) == name_key(tidy(name))


def test_a_name_withdrawn_from_one_person_bars_no_other_name():
    admin = User.objects.create_superuser("Root")
    sanctions.give(admin, person("Ali").pk, "rename", "No", None)
    assert check_name("All") is None
    with pytest.raises(ValidationError, match="withdrawn"):
        check_name("AIi")


def test_different_names_need_no_number_at_the_table():
    party = Party("Ali All Raji Raj1")
    assert [member.name for member in party.table.members] == ["Ali", "All", "Raji", "Raj1"]


@pytest.mark.parametrize("digits", ["۲۳۴۵۶۷۸۹", "٢٣٤٥٦٧٨٩", "२३४५६७८९", "੨੩੪੫੬੭੮੯"])
def test_a_room_code_in_any_digits(digits):
    room = Party().room
    room.code = "B2C9D5"
    room.save()
    typed = room.code.translate(str.maketrans("23456789", digits))
    assert Client().get("/join/", {"code": typed}).url == room.get_absolute_url()
