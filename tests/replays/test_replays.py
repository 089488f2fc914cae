import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.display.cards import card_name
from games.engine.cards import PACK
from games.engine.referee import verdicts
from games.models import Game, Room
from games.replays.timeline import timeline_of
from games.rooms import hosting
from tests.engine.test_referee import INDENTED, LINE, RECORD
from tests.support.games import states_of
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db
PARTS = ("", "frame/?move=0", "record.json")


@pytest.fixture
def party():
    party = Party().deal("QH 5C", "2H 6C", "3D 7C")
    party.move("0 QH, 1 2H, 2 3D, 0 5C, 1 6C, 2 7C")
    return party


def statuses(client, game):
    return {client.get(game.get_absolute_url() + part).status_code for part in PARTS}


def frame(client, game, **query):
    return client.get(f"{game.get_absolute_url()}frame/", query).json()


def upload(client, content):
    file = SimpleUploadedFile(
        "game.json", content if isinstance(content, bytes) else content.encode()
    )
    return client.post("/games/upload/", {"record": file}, follow=True)


def test_it_does_not_exist_for_anyone_until_the_game_is_over(client):
    party = Party(is_public=True).start()
    root = person("Root")
    root.is_superuser = root.is_staff = True
    root.save()
    for viewer in (client, signed_in(party.users[0]), signed_in(root)):
        assert statuses(viewer, party.game) == {404}
        assert (
            viewer.post(
                f"{party.game.get_absolute_url()}play-on/", {"move": 0, "seat": 0}
            ).status_code
            == 404
        )
    assert statuses(client, party.finish().game) == {200}


def test_a_private_one_is_for_its_players_until_one_of_them_shares_it(client, party):
    game, bilal = party.game, signed_in(party.users[1])
    share = f"{game.get_absolute_url()}share/"
    assert (statuses(client, game), statuses(bilal, game)) == ({403}, {200})
    assert client.post(share, {"shared": "yes"}).status_code == 403
    assert bilal.post(share, {"shared": "yes", "move": 3, "seat": ""}).url.endswith("/?move=3")
    assert statuses(client, game) == {200}
    assert game.key not in client.get("/players/Bilal/").text
    assert "Only the players" in client.post(share, {"shared": "no"}, follow=True).text
    bilal.post(share, {"shared": "no"})
    assert statuses(client, game) == {403}


def test_a_room_made_private_keeps_its_game_and_its_new_name_to_itself(client):
    party = Party(is_public=True).deal("2H", "3H", "4H").finish()
    public_game = party.game
    party.deal("2H", "3H", "4H")
    hosting.change_settings(party.id, party.host, {"is_public": False, "name": "Secret plan"})
    assert statuses(client, party.finish().game) == {403}
    for path in (public_game.get_absolute_url(), "/players/Asha/"):
        assert "Casual game" in client.get(path).text
        assert "Secret plan" not in client.get(path).text


def test_each_frame_shows_the_engines_hands_all_open_or_one_seats_alone():
    party = Party("Asha Bilal", bots=2).start().finish()
    client, game = signed_in(party.users[0]), party.game
    for move, state in list(enumerate(states_of(game.record())))[:-1:7]:
        for seat, held in (("", sum(state.hands, ())), (1, state.hands[1])):
            html = frame(client, game, move=move, seat=seat)["html"]["hands"]
            assert {card for card in PACK if f'"{card_name(card)}"' in html} == set(held)


def test_a_step_is_told_as_at_the_table_and_a_jump_says_where_it_landed(party):
    def said(**query):
        return [text for text, _ in frame(signed_in(party.users[0]), party.game, **query)["say"]]

    assert said(move=3, **{"from": 2}) == [
        "Chand plays the Three of Diamonds: a tochoo!",
        "You pick up 3 cards.",
        "Your turn to lead.",
    ]
    assert said(move=1, seat=1, **{"from": 0}) == [
        "Asha leads the Queen of Hearts.",
        "Bilal to play.",
    ]
    assert said(move=2, **{"from": 3})[0].startswith("Move 2 of 6. Bilal plays the Two of Hearts.")


def test_the_page_marks_moves_charts_sizes_and_opens_at_a_linked_move(party):
    page = signed_in(party.users[0]).get(f"{party.game.get_absolute_url()}?move=2")
    assert [[kind for kind, _ in move.marks] for move in page.context["moves"]] == [
        *([], [], ["tochoo"]),
        *([], [], ["escape"]),
    ]
    assert page.context["size_rows"] == [(0, [2, 2, 2]), (3, [4, 1, 1]), (6, [3, 0, 0])]
    assert timeline_of(party.game).trick_ends == [0, 3, 6]
    assert "Chand to play." in page.context["part"]["status"]


@pytest.mark.parametrize("move", ["7", "-1", "x", "²", "9" * 5000])
def test_a_move_that_is_not_there_is_refused_by_a_frame_and_ignored_by_the_page(party, move):
    client = signed_in(party.users[0])
    assert frame(client, party.game, move=move) == {"refused": "The move must be from 0 to 6."}
    assert (
        client.get(party.game.get_absolute_url(), {"move": move, "seat": move}).status_code == 200
    )


def test_a_download_passes_the_referee_and_comes_back_the_same_as_an_upload(client, party):
    record = signed_in(party.users[0]).get(f"{party.game.get_absolute_url()}record.json").content
    assert list(verdicts(record)) == [{"status": "finished", "bhaabi": 0, "order": [1, 2, 0]}]
    assert "Chand plays the Three of Diamonds" in upload(client, record).text
    copy = Game.objects.get(room=None)
    assert (copy.record(), statuses(Client(), copy)) == (party.game.record(), {200})
    assert party.users[0].seats.count() == 1


@pytest.mark.parametrize(
    "content",
    [
        INDENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        LINE.replace("TH", "10h").lower(),
        json.dumps(RECORD | {"players": ["<b>x</b>\0" + "y" * 99, 5], "bots": "no", "dealer": 99}),
    ],
)
def test_an_upload_is_read_as_meant(client, content):
    page = upload(client, content).text
    assert "leads the Ten of Hearts" in page
    assert "<b>x</b>" not in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            LINE.replace('"card": "TH"', '"card": "KS"'),
            "Move 1, by seat 0, is illegal. You do not hold",
        ),
        (LINE.replace('"card": "TH"', '"card": "1H"'), "move 1: &#x27;1H&#x27; is not a card"),
        (LINE[:-20], "not JSON"),
        (f"{LINE}\n{LINE}", "holds 2 records"),
        (" " * 500_001, "over 500 KB"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a game record"),
    ],
    ids=range(6),
)
def test_a_broken_upload_names_the_cause_and_stores_nothing(client, content, cause):
    assert cause in upload(client, content).text
    assert not Game.objects.exists()


def test_playing_on_from_the_middle_of_a_trick_is_private_practice(party):
    client, original = signed_in(party.users[0]), party.game
    client.post(f"{original.get_absolute_url()}play-on/", {"move": 1, "seat": 1})
    practice = Party.in_room(Room.objects.latest("id"))
    assert practice.state == states_of(original.record())[1]
    assert [player.bot for player in practice.game.players.all()] == ["steady", "", "steady"]
    game = practice.finish().game
    assert (game.is_practice, game.is_ranked, game.audience) == (True, False, "players")
    assert client.get("/games/").context["summary"].games == 1
    assert statuses(client, game) == {200}


def test_nobody_plays_on_from_the_end(party):
    path = f"{party.game.get_absolute_url()}play-on/"
    page = signed_in(party.users[0]).post(path, {"move": 6, "seat": 0}, follow=True)
    assert ("still in the game" in page.text, Room.objects.count()) == (True, 1)
