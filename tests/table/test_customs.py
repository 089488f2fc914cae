"""Which way a table goes round, and what it calls its loser."""

import json
import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from games.models import Room
from games.replays.practice import open_practice
from games.rooms import hosting
from games.tableview.places import place_of
from tests.support.events import Evening
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db
LAST_CARDS = ("2H", "3H", "4H", "5H")


def seated(html):
    """Each place and its name, in the order in which a screen reader meets them."""
    return re.findall(r'<li id="seat-(\w+)"[^>]*><i[^>]*></i><span><bdi>(.*?)</bdi>', html)


def page(user, path, **options):
    response = (signed_in(user) if user else Client()).get(path, **options)
    assert response.status_code == 200
    return response.text


@pytest.mark.parametrize("seats", range(3, 9))
def test_an_anticlockwise_table_is_the_mirror_of_a_clockwise_one(seats):
    for seat in range(seats):
        usual, turned = (place_of(seat, 1, seats, anticlockwise=way) for way in (False, True))
        assert turned == usual.translate(str.maketrans("ew", "we"))
    assert "e" in place_of(2, 1, seats, anticlockwise=True)


def test_players_spectators_and_replays_go_round_as_the_game_was_dealt():
    party = Party("Asha Bilal Chand Dev", is_anticlockwise=True)
    asha, room = party.users[0], party.room.get_absolute_url()
    to_the_right = [("s", "Asha"), ("e", "Bilal"), ("n", "Chand"), ("w", "Dev")]

    def check(html):
        assert seated(html) == to_the_right
        assert "Players, anticlockwise" in html
        assert "Players, clockwise" not in html

    check(page(asha, room))
    party.deal(*LAST_CARDS).move("0 2H, 1 3H")
    check(page(party.arrive("Esha", only_watching=True), room))
    assert re.findall(r'<li class="(\w+)', party.seen_by(0)["html"]["trick"]) == ["s", "e"]
    assert 'data-turn="e"' in party.seen_by(1)["html"]["status"]
    played = party.finish().game
    hosting.change_settings(party.id, party.host, {"is_anticlockwise": False})
    check(page(asha, played.get_absolute_url()))
    assert open_practice(played, 0, 0, asha).games.get().is_anticlockwise
    party.deal(*LAST_CARDS)
    assert seated(page(asha, room))[1] == ("w", "Bilal")


def test_a_replay_names_each_seat_in_its_choices_and_its_table_of_counts():
    party = Party().deal(*LAST_CARDS[:3]).finish()
    replay = page(party.users[0], party.game.get_absolute_url())
    options = [text.strip() for text in re.findall(r"(?s)<option .*?>(.*?)</option>", replay)]
    assert {"As Bilal saw it", "Bilal"} <= set(options)
    assert '<th scope="col">Bilal</th>' in replay


def test_the_rooms_link_to_the_rules_keeps_its_customs():
    party = Party(is_anticlockwise=True, loser_word="loser")
    link = re.search(r'href="([^"]*)" target', party.seen_by(0)["html"]["rules"])[1]
    rules = page(None, link.replace("&amp;", "&")).split("<main")[1]
    assert "play goes anticlockwise" in rules
    assert "Bhaabi" not in rules
    assert "play goes clockwise" in page(None, reverse("how_to_play"))


@pytest.mark.parametrize("language", ["en", "ur"])
def test_nobody_meets_the_word_bhaabi_in_a_room_that_says_loser(sent, language):
    party = Party(loser_word="loser", is_public=True)
    watcher, stranger = party.arrive("Dev", only_watching=True), person("Esha")
    party.room.members.update(language=language)
    party.deal("QH 5C", "2H 6C", "KH 7C").move("0 ask, 1 give, 0 offer, 2 accept")
    asha, room, replay = (
        party.users[0],
        party.room.get_absolute_url(),
        party.game.get_absolute_url(),
    )
    visits = [(asha, room), (watcher, room), (stranger, room), (stranger, replay)]
    visits += [(stranger, reverse("review_standing", args=[party.game.key]))]
    shown = [page(*visit, headers={"Accept-Language": language}) for visit in visits]
    heard = json.dumps([message for _, message in sent], ensure_ascii=False)
    with translation.override(language):
        bhaabi, loser = map(translation.gettext, ("Bhaabi", "loser"))
    assert [bhaabi in text for text in (heard, *shown)] == [False] * 6
    assert all(loser in text for text in (heard, shown[0], shown[1], shown[3]))


def test_a_history_and_the_lobby_use_each_rooms_word():
    Party(loser_word="loser", is_public=True).deal(*LAST_CARDS[:3]).finish()
    history = page(None, reverse("profile", args=["Chand"]))
    assert re.findall(r'class="badge lost">(.*?)<', history) == ["Loser"]
    listed = re.search(r'(?s)<ul id="lobby".*?</ul>', page(None, "/"))[0]
    assert "Standard" in listed
    assert "Bhaabi" not in listed


def test_a_readers_own_choice_of_loser_holds_in_a_room_that_says_bhaabi():
    party = Party()
    party.users[1].loser_word = "loser"
    party.users[1].save()
    party.deal(*LAST_CARDS[:3]).finish()
    assert "Chand is the Bhaabi." in party.seen_by(0)["html"]["result"]
    assert "Chand is the loser." in party.seen_by(1)["html"]["result"]


@pytest.mark.parametrize(("at_the_deal", "now"), [("loser", "bhaabi"), ("bhaabi", "loser")])
def test_a_game_is_spared_the_word_if_its_room_ever_was(at_the_deal, now):
    party = Party(loser_word=at_the_deal).deal(*LAST_CARDS[:3]).finish()
    Room.objects.update(loser_word=now)
    assert "Chand is the loser." in party.seen_by(0)["html"]["result"]
    assert "Bhaabi" not in page(party.users[0], party.game.get_absolute_url())


def test_an_events_tables_and_pages_have_its_customs(settings, sent):
    settings.TABLE_PAUSE_FACTOR = 0
    customs = {"is_anticlockwise": True, "loser_word": "loser", "take_cards": "ask"}
    online = Evening(4, venue="online", **customs).start().arrive()
    game = online.tables[0].room.games.get()
    assert (game.is_anticlockwise, game.loser_word) == (True, "loser")
    assert "Bhaabi" not in page(online.organiser, online.url)


def test_an_event_with_real_cards_has_its_customs_on_slips_and_results():
    evening = Evening(4, is_anticlockwise=True, loser_word="loser").start()
    key, organiser = evening.event.key, evening.organiser
    assert "Sit anticlockwise" in page(organiser, reverse("event_print", args=[key, 1]))
    entry = page(organiser, reverse("event_result", args=[key, evening.tables[0].pk, 1]))
    assert "Save the loser" in entry
    assert "Bhaabi" not in entry
