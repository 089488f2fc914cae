from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import outages
from games.models import Member, Pulse
from games.rooms import presence
from tests.support.tables import Party, site_is_up

pytestmark = pytest.mark.django_db


def silent(name, **since):
    Member.objects.filter(name=name).update(seen_at=timezone.now() - timedelta(**since))
    site_is_up()
    presence.sweep()


def test_the_host_alone_is_told_once(sent):
    party = Party().start()
    silent("Bilal", seconds=5)
    assert party.member(1).online
    for seconds in (15, 30, 300):
        silent("Bilal", seconds=seconds)
    told = [name for name, message in sent if "gone offline" in str(message.get("content"))]
    assert told == ["Asha"]
    assert "offline" in party.seen_by(2)["html"]["people"]


def test_a_host_who_steps_away_keeps_the_room_but_not_for_ever(sent):
    party = Party()
    silent("Asha", seconds=45)
    assert party.table.host.name == "Asha"
    silent("Asha", seconds=120)
    assert party.table.host.name == "Bilal"
    told = [
        name for name, message in sent if "Asha has gone offline" in str(message.get("content"))
    ]
    assert told == ["Bilal"]


def test_an_outage_makes_nobody_offline(time_machine):
    party = Party()
    site_is_up()
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    presence.sweep()
    for source in Pulse.Source:
        outages.beat(source)
    presence.sweep()
    presence.release_absent_members()
    assert [member.online for member in party.table.members] == [True] * 3


def test_an_abandoned_room_closes_itself_and_its_game_ends():
    party = Party("Asha Bilal", bots=1, turn_seconds=0).start()
    silent("Asha", minutes=31)
    silent("Bilal", minutes=29)
    presence.release_absent_members()
    assert party.table.room.closed_at is None
    silent("Bilal", minutes=31)
    presence.release_absent_members()
    party.let_the_server_move()
    assert party.table.room.closed_at is not None
    assert party.game.finished_at is not None
