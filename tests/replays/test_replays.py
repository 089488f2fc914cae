import re

import pytest
from django.test import Client

from games.display.cards import card_name
from games.engine.cards import PACK
from games.engine.referee import verdicts
from games.live.changes import changing_table
from games.live.results import abort_game
from games.models import Game, Room
from games.replays.timeline import timeline_of
from games.rooms import hosting
from tests.support.games import states_of
from tests.support.tables import Party, person, signed_in
from tests.support.uploads import upload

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


def seated(game):
    return [(player.name, player.bot) for player in game.players.all()]


def played_on(client, game, seat):
    fields = {"move": 0, "seat": seat, "give_up": Game.objects.latest("id").key}
    client.post(f"{game.get_absolute_url()}play-on/", fields)
    return Game.objects.latest("id")


def test_playing_on_leaves_each_bot_its_seat_name_and_level():
    party = Party("Asha", show_counts=False)
    for level in ("careless", "baseline", "steady"):
        hosting.add_bot(party.id, party.host, level)
    game, client = party.start().finish().game, signed_in(party.users[0])
    assert seated(played_on(client, game, 0)) == seated(game)
    practice = played_on(client, game, 2)
    assert seated(practice) == [
        ("Tota", "steady"),
        ("Koel", "careless"),
        ("Asha", ""),
        ("Bulbul", "steady"),
    ]
    assert not practice.show_counts


def test_playing_on_from_an_upload_takes_only_the_sites_own_names_and_levels(client):
    hands = [[f"{rank}H"] for rank in "2345"]
    labels = {"players": ["A", "Admin", "Koel", "B"], "bots": [None, "os:system", "careless"]}
    upload(client, {"format": 1, "hands": hands, "leader": 0, "moves": []} | labels)
    assert seated(played_on(client, Game.objects.get(), 0))[1:] == [
        ("Bulbul", "steady"),
        ("Koel", "careless"),
        ("Tota", "steady"),
    ]


@pytest.mark.parametrize(("query", "seat"), [("", "1"), ("?seat=2", "2"), ("?seat=0", "0")])
def test_play_on_and_review_offer_the_seat_on_view(party, query, seat):
    page = signed_in(party.users[1]).get(party.game.get_absolute_url() + query).text
    for select in ("play-as", "review-seat"):
        assert re.search(rf'id="{select}".*?value="(\d)" selected', page, re.DOTALL)[1] == seat


def test_the_ways_back_from_a_review_and_a_report_keep_the_place(sent, party):
    client, url = signed_in(party.users[0]), party.game.get_absolute_url()
    place = {"move": 4, "seat": 2}
    assert client.post(f"{url}review/", place).url == f"{url}?move=4&seat=2&coach=1"
    reply = client.post(f"{url}report/?move=4&seat=2", {"who": 1, "ground": "spam"})
    assert reply.url == f"{url}?move=4&seat=2"


def test_a_game_against_bots_offers_nobody_to_report(party):
    alone = Party("Asha", bots=2).start().finish()
    client = signed_in(party.users[0])
    assert "/report/" in client.get(party.game.get_absolute_url()).text
    assert "/report/" not in client.get(alone.game.get_absolute_url()).text


def test_a_stopped_game_is_not_called_a_record_that_stops():
    party = Party().start()
    with changing_table(party.id) as table:
        abort_game(table)
    page = signed_in(party.users[0]).get(party.game.get_absolute_url()).text
    assert "The game was stopped, and counts for nobody." in page
