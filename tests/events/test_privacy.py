"""What a link-only club does is shown to no outsider, then or later."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.errors import RefusedError
from games.models import Game, Room
from games.rooms import hosting
from games.rooms import membership as seating
from tests.support.events import Evening, someone
from tests.support.tables import Party, signed_in
from tournaments.clubs import membership, rooms
from tournaments.events import control, entries
from tournaments.models import Club, Event, Role

pytestmark = pytest.mark.usefixtures("sent")


def set_joining(evening, joining):
    data = {"name": "Lahore Club", "joining": joining}
    assert evening.client.post(f"/c/{evening.club.key}/settings/", data).status_code == 302


def played(joining):
    evening = Evening(3, venue="online", round_count=1)
    set_joining(evening, joining)
    membership.join(evening.club.pk, someone("Member"), evening.club.invitation)
    evening.club.announcements.create(author=evening.organiser, text="Chai at mine")
    entries.register(evening.id, someone("Entrant"))
    return evening.start().arrive().play_all()


def leaks(evening, client):
    """The addresses at which the event or its game shows."""
    game, club = Game.objects.filter(room__event_url=evening.url).get(), evening.club.key
    telling = (game.key, evening.event.key, "P02", "Chai at mine")
    addresses = [
        *("/", "/events/", "/clubs/", "/players/P01/", f"/c/{club}/", f"/c/{club}/season/"),
        *("/api/v1/games", "/api/v1/events", "/api/v1/players/P01/games"),
        f"/api/v1/games/{game.key}",
        *(f"/g/{game.key}/{end}" for end in ("", "record.json", "frame/?move=1", "review/")),
    ]
    pages = {url: client.get(url, follow=True) for url in addresses}
    found = [
        url
        for url, page in pages.items()
        if page.status_code == 200 and any(word in page.text for word in telling)
    ]
    return found + ["statistics"] * client.get("/api/v1/players/P01").json()["games"]


def test_a_listed_clubs_games_are_public_until_it_goes_link_only():
    evening = played("open")
    assert len(leaks(evening, Client())) == 13
    set_joining(evening, "invitation")
    assert leaks(evening, Client()) == []


def test_a_link_only_clubs_games_open_for_its_members_and_entrants_alone():
    evening = played("invitation")
    replay = Game.objects.get().get_absolute_url()
    for outsider in (Client(), signed_in(someone("Stranger"))):
        assert leaks(evening, outsider) == []
        assert "Lahore" not in outsider.get(evening.club.get_absolute_url()).text
        assert replay not in outsider.get(evening.url).text
    for name in ("Member", "Organiser", "Entrant"):
        client = signed_in(someone(name))
        assert replay in client.get(evening.url).text
        assert client.get(replay).status_code == 200
    banned = evening.club.memberships.get(user=someone("Member"))
    membership.change_role(evening.club.pk, evening.organiser, banned.pk, Role.BANNED)
    assert leaks(evening, signed_in(someone("Member"))) == []


def test_listing_the_club_shows_its_past_to_nobody_new():
    evening = played("invitation")
    set_joining(evening, "open")
    membership.join(evening.club.pk, someone("Stranger"))
    assert leaks(evening, Client()) == leaks(evening, signed_in(someone("Stranger"))) == []
    member = signed_in(someone("Member"))
    assert Game.objects.get().get_absolute_url() in leaks(evening, member)
    assert "Chai at mine" in member.get(evening.club.get_absolute_url()).text
    assert control.copy_for_next_week(evening.event, evening.organiser).key in (
        Client().get("/api/v1/events").text
    )


def test_a_clubs_room_cannot_be_listed_and_its_door_names_nothing():
    club = membership.found(Club(name="Lahore Club", joining="invitation"), someone("Asha"))
    room = rooms.open_room(club, someone("Asha"))
    with pytest.raises(RefusedError, match="cannot be in the lobby"):
        hosting.change_settings(room.pk, someone("Asha").pk, {"is_public": True})
    assert "is_public" not in signed_in(someone("Asha")).get(f"/r/{room.code}/settings/").text
    door = Client().get(room.get_absolute_url())
    assert (door.status_code, "Lahore" in door.text, "Asha" in door.text) == (403, False, False)


def test_a_deleted_clubs_room_keeps_its_people_and_takes_no_more():
    club = membership.found(Club(name="Lahore Club"), someone("Asha"))
    room = rooms.open_room(club, someone("Asha"))
    membership.disband(club.pk, someone("Asha"))
    with pytest.raises(RefusedError, match="club has been deleted"):
        seating.join(room.pk, someone("Stranger"))
    assert signed_in(someone("Asha")).get(room.get_absolute_url()).status_code == 200


def test_stored_games_and_rooms_are_mended():
    private, public = played("invitation"), played("open")
    listed, unrelated = (Party(is_public=True).deal("2H", "3H", "4H").finish() for _ in "ab")
    private.club.rooms.create(room=listed.room)
    # As the first release stored them.
    Game.objects.update(audience="everyone")
    Room.objects.update(is_unlisted=False)
    Event.objects.update(is_unlisted=False)

    import_module("tournaments.migrations.0003_stored_club_games").unlist(apps, None)

    shown = {game["id"] for game in Client().get("/api/v1/games").json()["items"]}
    assert shown == {public.tables[0].results.get().game.key, unrelated.game.key}
    assert list(Room.objects.filter(is_public=True)) == [unrelated.room]
    replay = private.tables[0].results.get().game.get_absolute_url()
    assert signed_in(someone("Member")).get(replay).status_code == 200
