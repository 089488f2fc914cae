"""Four languages: choosing one, each seat's own, and the catalogues' checks."""

import shutil

import pytest
from babel.messages import Catalog
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.utils import translation

from accounts.names import validate_name
from accounts.posing import check_name
from config.catalogues.files import Translations
from config.management.commands import translations
from games.display.cards import card_name
from games.display.sentences import sentence
from games.live.updates import sight_for
from games.tableview.messages import about
from tests.support.client import Visitor
from tests.support.tables import Party, person, signed_in

HANDS = ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S", "3H 8C 5S"]
SCRIPTS = {
    "en": range(0x41, 0x7B),
    "ur": range(0x600, 0x700),
    "hi": range(0x904, 0x964),
    "pa": range(0xA00, 0xA80),
}


def languages_in(text):
    return {code for code, letters in SCRIPTS.items() if any(ord(c) in letters for c in text)}


@pytest.mark.parametrize(
    ("accepted", "page"),
    [
        ("ur-PK,en;q=0.5", 'lang="ur" dir="rtl"'),
        ("hi-IN", 'lang="hi" dir="ltr"'),
        ("pa-IN", 'lang="pa" dir="ltr"'),
        ("pa-Arab-PK", 'lang="ur" dir="rtl"'),
        ("fr,de", 'lang="en" dir="ltr"'),
    ],
)
def test_the_language_follows_the_browser(db, client, accepted, page):
    assert f"<html {page}" in client.get("/", headers={"Accept-Language": accepted}).text


def test_a_chosen_language_outranks_the_browsers(db):
    asha = person("Asha")
    asha.language = "pa"
    asha.save()
    page = signed_in(asha).get("/settings/", headers={"Accept-Language": "ur"}).text
    assert '<html lang="pa"' in page
    assert '<bdi lang="ur">اردو</bdi>' in page


def test_each_seat_at_one_table_is_told_everything_in_its_own_language(site):
    people = {code: Visitor(site, str(number) * 3) for number, code in enumerate(SCRIPTS, 1)}
    for code, visitor in people.items():
        visitor.http.headers["Accept-Language"] = code
    room = people["en"].open_room()
    for code in ("ur", "hi", "pa"):
        people[code].join(room)
    site.call("deal_position", room, HANDS)
    sockets = {code: visitor.socket(room).ready() for code, visitor in people.items()}
    for socket, card in zip(sockets.values(), ("QH", "2H", "KH"), strict=False):
        socket.until(lambda socket=socket: socket.playable).play(card)
    sockets["hi"].send(do="chat", text="123")
    for code, socket in sockets.items():
        chat = socket.next("chat")[0]["spoken"]
        socket.until(lambda socket=socket: socket.shown["seq"] == 3).play("AD")
        refusal = socket.next("refused")
        socket.send(do="nothing")
        for text in [*socket.said, chat, refusal, socket.next("refused").replace("do", "")]:
            assert languages_in(text) == {code}, text


@pytest.mark.parametrize("code", ["ur", "hi", "pa"])
def test_cards_plurals_and_names(sent, code):
    party = Party("Ali2", bots=3).start()
    with translation.override(code):
        assert len({card_name(rank + suit) for rank in "23456789TJQKA" for suit in "SHDC"}) == 52
        sight = sight_for(party.table, party.member(0))
        one, two = (sentence(about(sight, 1, "picked_up", count=count)) for count in (1, 2))
    assert one.replace("1", "2") != two
    assert f"\u2068{sight.sitters[1].name}\u2069" in two


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ("", "is not translated"),
        ("%(nom)s", "different placeholders"),
        ("%(name)s 100%", "stray %"),
        ("<b>%(name)s", "different tags"),
        ('"%(name)s"', "straight quotation mark"),
    ],
)
def test_a_missing_or_malformed_translation_fails_the_check(
    settings, tmp_path, monkeypatch, wrong, complaint
):
    shutil.copytree(settings.LOCALE_PATHS[0] / "ur", tmp_path / "ur")
    settings.LOCALE_PATHS = [tmp_path]
    strings = Catalog()
    strings.add("%(name)s joined.")
    monkeypatch.setattr(translations, "marked_strings", lambda: strings)
    urdu = Translations("ur", strings)
    urdu.catalog["%(name)s joined."].string = wrong
    urdu.po.write_bytes(urdu.files()[urdu.po])
    with pytest.raises(CommandError, match=complaint):
        call_command("translations", check=True, language="ur")


@pytest.mark.parametrize("code", ["ur", "hi", "pa"])
def test_the_sites_own_words_are_nobodys_name_but_a_guests_default_is_allowed(db, code):
    with translation.override(code):
        for word in ("You", "Deleted player", "Stand-in", "bot", "Moderator"):
            with pytest.raises(ValidationError):
                check_name(translation.gettext(word))
        validate_name(translation.gettext("Guest %(number)d") % {"number": 1234})
