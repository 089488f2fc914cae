"""A name that the site gave a room is read in each person's language. A typed one never is."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils.translation import override

from accounts.models import User
from accounts.names import tidy
from games.display.lessons import LESSONS
from games.models import Room
from games.moderation import renaming
from games.moderation.room_tools import Intervention
from games.profiles.erasure import erase_player
from games.rooms import opening
from tests.support.client import ROOM_DEFAULTS
from tests.support.staff import make_moderator
from tests.support.tables import Party, person, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("sent")]
ASHAS = {"en": "Asha’s table", "ur": "Asha کی میز", "hi": "Asha की टेबल", "pa": "Asha ਦਾ ਟੇਬਲ"}


def title(room, language):
    with override(language):
        return tidy(Room.objects.get(pk=room.pk).title)


def read(client, url, language):
    return tidy(client.get(url, headers={"Accept-Language": language}).text)


@pytest.mark.parametrize("language", ASHAS)
def test_the_lobby_the_door_its_preview_the_table_and_the_console(language):
    with override("hi"):
        party = Party("Asha Bilal", is_public=True)
    url, name = party.room.get_absolute_url(), ASHAS[language]
    staff = signed_in(make_moderator("Meher"))
    assert f"<bdi>{name}</bdi>" in read(Client(), "/", language)
    assert f"<bdi>{name}</bdi>" in read(staff, "/mod/rooms/", language)
    preview = re.search('property="og:title" content="(.+?)"', read(Client(), url, language))[1]
    assert "Asha" not in preview
    assert preview.isascii() == (language == "en")
    for client in (Client(), signed_in(party.users[1])):
        page = read(client, url, language)
        assert {each for each in ASHAS.values() if each in page} == {name}
    assert f"<title>{name}" in page


def test_a_name_in_urdu_does_not_turn_an_english_title_round():
    assert Party("علی").room.title == "\u200e\u2068علی\u2069’s table"


def test_rooms_against_bots_and_lessons():
    asha = person("Asha")
    asha.tochoo_word = "thulla"
    with override("ur"):
        rooms = [opening.open_game_against_bots(asha)]
        rooms += [opening.open_lesson(slug, asha) for slug in LESSONS]
    assert [title(room, "en") for room in rooms] == [
        *("Against bots", "Following suit", "The thulla", "The power", "Take Cards")
    ]
    assert [title(room, "hi") for room in rooms] == [
        *("बॉट से मुकाबला", "वही रंग चलना", "ठुल्ला", "पावर", "पत्ते लें")
    ]


@pytest.mark.parametrize("typed", ["Asha’s table", "Against bots", "Asha की टेबल"])
def test_a_typed_name_stays_as_typed_and_saving_other_settings_types_none(typed):
    party = Party("Asha")
    host, url = signed_in(party.users[0]), f"{party.room.get_absolute_url()}settings/"
    assert f'placeholder="{ASHAS["pa"]}"' in read(host, url, "pa")
    assert host.post(url, ROOM_DEFAULTS | {"name": "", "seats": 6}).status_code == 204
    assert title(party.room, "ur") == ASHAS["ur"]
    for name in (typed, ""):
        assert host.post(url, ROOM_DEFAULTS | {"name": name}).status_code == 204
        assert title(party.room, "ur") == typed
    assert title(opening.open_room(Room(name=typed), party.users[0]), "ur") == typed


def test_a_name_that_is_taken_away_is_replaced_in_each_language():
    parties = [Party(host, name=f"{host} rules") for host in ("Asha", "Bilal", "Chand")]
    acting = Intervention(make_moderator("Meher"), parties[2].id, "Rude.")
    with override("hi"):
        erase_player(parties[0].users[0])
        renaming.rename(parties[1].users[0], "Player 1")
        acting.rename("Chand rules", "एक टेबल")
    assert {title(party.room, "ur") for party in parties} == {"ایک میز"}
    acting.rename("A table", "The power")
    assert title(parties[2].room, "ur") == "The power"


def test_stored_names_are_recognised_unless_someone_typed_them():
    party = Party("Asha", bots=2).start()
    Room.objects.update(name=ASHAS["ur"], has_default_name=False)
    User.objects.update(username="Gul")
    party.room.members.update(name="Gul")
    hers = {"named_by": party.users[0]}
    stored = [
        ("Gul ਦਾ ਟੇਬਲ", hers, "Gul की टेबल"),
        ("Gul’s table", hers, "Gul की टेबल"),
        ("بوٹس کے خلاف", {"kind_name": "practice"}, "बॉट से मुकाबला"),
        ("Playing on", {"is_public": True}, "आगे का खेल"),
        ("\u2068ٹھلا\u2069", {"kind_name": "lesson"}, "ठुल्ला"),
        ("Ladder", {"kind_name": "ladder"}, "लैडर"),
        ("ایک میز", {"name_is_fixed": True}, "एक टेबल"),
        ("Nani’s table", hers, "Nani’s table"),
        ("Against bots", hers | {"kind_name": "practice"}, "Against bots"),
        ("A table", hers, "A table"),
        ("Gul’s table", hers | {"name_is_fixed": True}, "Gul’s table"),
    ]
    rooms = [Room.objects.create(code=n, name=row[0], **row[1]) for n, row in enumerate(stored)]
    migration = import_module("games.migrations.0025_stored_default_names").Migration
    for operation in migration.operations:
        operation.code(apps, None)
    assert [title(room, "hi") for room in rooms] == [row[2] for row in stored]
    assert title(party.room, "en") == "Asha’s table"
