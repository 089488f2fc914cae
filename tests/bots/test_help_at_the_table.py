"""The panel of what is known, and a hint's reason, at a live table."""

import pytest

from games.coach import hints
from games.models import Room
from tests.support.tables import Party, signed_in

HANDS = ("9H QH 2C 3C", "4H 5C 6D", "AD 6C 7C")


def panel_for(party, user):
    return signed_in(user).get(f"/r/{Room.objects.get(pk=party.id).code}/known/")


def test_the_panel_follows_the_game_for_its_player_alone(sent):
    party = Party("Asha", bots=2).deal(*HANDS)
    party.arrive("Watcher", only_watching=True)
    assert 'id="open-known"' in party.seen_by(0)["html"]["actions"]
    assert "No Hearts." not in panel_for(party, party.users[0]).text
    party.move("0 9H")
    party.let_the_server_move()
    answer = panel_for(party, party.users[0])
    assert "No Hearts." in answer.text
    assert "no-store" in answer["Cache-Control"]
    assert "knowledge" not in panel_for(party, party.users[1]).text


@pytest.mark.parametrize(
    ("names", "room"),
    [("Asha Bilal", {}), ("Asha", {"kind_name": "ranked"}), ("Asha", {"kind_name": "event_table"})],
)
def test_no_panel_with_another_person_or_with_anything_at_stake(sent, names, room):
    party = Party(names, bots=2).start()
    Room.objects.update(**room)
    assert "open-known" not in party.seen_by(0)["html"]["actions"]
    answer = panel_for(party, party.users[0])
    assert answer.status_code >= 400
    assert "only while you play against" in str(answer.serialize())


def test_a_hint_gives_its_reason(sent, monkeypatch):
    monkeypatch.setattr(hints.thinking, "by_search", lambda *bot, **how: lambda *seen: "2C")
    party = Party("Asha", bots=2).deal(*HANDS)
    party.move("0 9H")
    party.let_the_server_move()
    hints.give(party.id, party.host, 3)
    (hint,) = [m["content"]["hint"] for _, m in sent if "hint" in m.get("content", {})]
    assert hint["text"].startswith("Hint: play the Two of Clubs. ")
    assert hint["text"].endswith("(bot) has no Hearts, but nobody is known to be out of Clubs.")
