"""Play against bots and the lessons leave one room each, and end no game unasked."""

import re
from html import unescape

import pytest

from accounts.models import Switches
from games.engine import view_for
from games.models import Game, Room
from games.rooms import hosting, lobby, membership, opening
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def asha():
    return person("Asha")


def opened(response):
    return Party.in_room(Room.objects.get(code=response["Location"].split("/")[-2]))


def give_up(client, question):
    """Send the question's own form."""
    form = re.search(
        r'<form class="row" method="post" action="(.*?)">(.*?)</form>', question.text, re.S
    )
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form[2]))
    return client.post(unescape(form[1]), fields | {"post_key": ""})


def open_rooms():
    return list(Room.objects.filter(closed_at=None).order_by("id"))


def test_a_finished_game_against_bots_makes_way_for_the_next(asha):
    client = signed_in(asha)
    parties = [opened(client.post("/play/bots/")).finish() for _ in range(3)]
    assert list(lobby.rooms_of(asha)) == open_rooms() == [parties[-1].room]
    assert list(asha.seats.values_list("dropped", flat=True)) == [False] * 3


def test_an_unfinished_game_is_kept_until_its_player_gives_it_up(asha):
    client = signed_in(asha)
    first = opened(client.post("/play/bots/"))
    question = client.post("/play/bots/", {"level": "careless"})
    assert first.room.get_absolute_url() in question.text
    assert "counts as a loss" in question.text
    assert (open_rooms(), asha.seats.get().leaving) == ([first.room], False)

    second = opened(give_up(client, question))
    assert open_rooms() == [second.room]
    assert {player.bot for player in second.game.players.all()} == {"", "careless"}
    first.let_the_server_move()
    assert first.game.players.get(user=asha).dropped

    # That page, still open somewhere, was about the first game and not this one.
    assert "unfinished game" in give_up(client, question).text
    assert open_rooms() == [second.room]


def test_nothing_is_given_up_for_a_game_that_cannot_start(asha):
    client = signed_in(asha)
    client.post("/play/bots/")
    question = client.post("/play/bots/")
    switches = Switches.current()
    switches.new_games_allowed = False
    switches.save()
    assert give_up(client, question).status_code == 409
    assert not asha.seats.get().leaving


def test_giving_one_game_up_leaves_other_unfinished_ones_alone(asha):
    older, newer = (opening.open_game_against_bots(asha) for _ in range(2))
    client = signed_in(asha)
    latest = opened(give_up(client, client.post("/play/bots/")))
    assert open_rooms() == [older, latest.room]
    assert asha.seats.get(leaving=True).game.room == newer


@pytest.mark.parametrize("change", [{"name": "Ours"}, {"is_public": True}, "a friend"])
def test_a_room_that_has_been_made_their_own_is_never_closed(asha, change):
    client = signed_in(asha)
    kept = [Party("Asha", bots=2).start().finish(), opened(client.post("/play/bots/")).finish()]
    if change == "a friend":
        membership.join(kept[1].id, person("Bilal"))
    else:
        hosting.change_settings(kept[1].id, asha.pk, change)
    kept.append(opened(client.post("/play/bots/")))
    assert open_rooms() == [party.room for party in kept]


def test_a_lesson_that_has_been_begun_is_not_dropped_for_another_unasked(asha):
    client = signed_in(asha)
    against_bots = opened(client.post("/play/bots/"))
    lesson = opened(client.post("/how-to-play/follow-suit/"))
    lesson.let_the_server_move()
    lesson.move(f"0 {view_for(lesson.state, 0).playable[0]}")
    question = client.post("/how-to-play/power/")
    assert "partway through the lesson" in question.text
    assert "counts as a loss" not in question.text
    assert Game.objects.count() == 2
    following = opened(give_up(client, question))
    assert (open_rooms(), following.room.lesson) == ([against_bots.room, following.room], "power")


def test_playing_on_keeps_one_room_and_leaves_a_game_against_bots_alone(asha):
    source = Party("Asha", bots=2).start().finish()
    client, address = signed_in(asha), f"{source.game.get_absolute_url()}play-on/"
    against_bots = opened(client.post("/play/bots/"))
    opened(client.post(address, {"move": 0, "seat": 0})).finish()
    opened(client.post(address, {"move": 0, "seat": 0}))
    question = client.post(address, {"move": 0, "seat": 1})
    assert "playing on from a replay" in question.text
    latest = opened(give_up(client, question))
    assert open_rooms() == [source.room, against_bots.room, latest.room]
    assert latest.game.players.get(user=asha).seat == 1
