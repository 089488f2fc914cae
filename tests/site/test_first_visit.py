"""The example site, and what a shared link shows."""

import re

import pytest

from games.errors import RefusedError
from games.models import Cause, Game, StoredMove
from tests.support.auditing import audit
from tests.support.staff import make_admin
from tests.support.tables import Party, person
from tournaments.clubs.example import fill_empty_site
from tournaments.models import Club, Event


def test_the_example_is_marked_and_really_played(sent, client):
    admin = make_admin("Root")
    club = fill_empty_site()
    played, coming = Event.objects.order_by("id")
    assert (played.status, coming.status, Game.objects.count()) == ("finished", "open", 10)
    assert audit([])["problems"] == [f"event {coming.key}: it has not finished"]
    assert not StoredMove.objects.filter(cause=Cause.COPIED).exists()
    assert not played.entries.filter(bot="").exists()
    assert club.memberships.get(user=admin).role == "organiser"
    for thing in (club, played):
        assert "This is an example" in client.get(thing.get_absolute_url()).text


def test_a_site_with_a_player_gets_no_example(db):
    person("Asha")
    with pytest.raises(RefusedError, match="already has players"):
        fill_empty_site()
    assert not Club.objects.exists()


def preview_of(client, path):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(path).text))


def test_an_invitation_and_a_replay_have_previews(sent, client):
    party = Party("Asha", bots=3, name='Eid "night"', is_public=True)
    invitation = preview_of(client, party.room.get_absolute_url())
    assert (invitation["title"], invitation["image"]) == (
        "Eid &quot;night&quot;",
        "http://testserver/static/img/preview.jpg",
    )
    assert "invited" in invitation["description"]
    replay = party.start().play_to_the_end().game.get_absolute_url()
    assert preview_of(client, replay)["title"].startswith("Replay: Asha, ")
    Game.objects.update(audience="players")
    assert "Asha" not in str(preview_of(client, replay))
