"""Whoever has waited longest is dealt in next, and the host can arrange the rest."""

import itertools
import re
from collections import Counter

import pytest

from games.errors import ForbiddenError, RefusedError
from games.live import results
from games.live.changes import changing_table
from games.rooms import membership, presence, seating
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.usefixtures("sent")
ELEVEN = "Asha Bilal Chand Dua Esha Farid Gul Hina Imran Jia Kiran"


def names(members):
    return [member.name for member in members]


def words(html):
    return re.sub("<[^>]*>|[\u2068\u2069]", "", html)


def play(party):
    """Who was dealt in, by seat. How the game ends makes no difference."""
    party.start()
    with changing_table(party.id) as table:
        dealt = names(table.running.players)
        results.abort_game(table)
    return dealt


def test_eleven_at_eight_seats_share_the_games_evenly_and_keep_their_chairs():
    party = Party(ELEVEN, seats=8)
    games, played = [], Counter(dict.fromkeys(ELEVEN.split(), 0))
    for _ in range(11):
        promised = names(party.table.lineup)
        games.append(play(party))
        played.update(games[-1])
        assert games[-1] == promised
        assert max(played.values()) - min(played.values()) <= 1
    assert set(played.values()) == {8}
    for before, after in itertools.pairwise(games):
        assert {*before, *after} == set(played)
        assert all(after[seat] == name for seat, name in enumerate(before) if name in after)


def test_nobody_gains_a_game_by_coming_late_going_away_or_sitting_out():
    party = Party("Asha Bilal Chand Dua Esha Farid Gul", seats=3)
    assert play(party) == ["Asha", "Bilal", "Chand"]
    party.arrive("Hina")
    for index in (0, 3):
        membership.leave(party.id, party.users[index].pk)
        membership.join(party.id, party.users[index])
    party.host = party.table.host.user_id
    membership.set_only_watching(party.id, party.users[4].pk, only_watching=True)
    party.go_offline(5)
    assert set(play(party)) == {"Dua", "Gul", "Hina"}
    # A phone that slept has kept its place. Whoever only watched has not been waiting.
    membership.set_only_watching(party.id, party.users[4].pk, only_watching=False)
    presence.arrive(party.id, party.users[5].pk)
    assert set(names(party.table.lineup)) == {"Farid", "Asha", "Bilal"}
    assert names(party.table.turns.waiting) == ["Chand", "Esha", "Dua", "Gul", "Hina"]


def test_everyone_is_told_who_is_next_and_a_waiter_where_they_stand():
    party = Party("Asha Bilal Chand Dua Esha", seats=3)
    assert "number 2 in line" in party.seen_by(4)["html"]["status"]
    party.start()
    turns = words(party.seen_by(2)["html"]["turns"])
    assert "In the next game: Dua, Esha, Chand.Waiting, in order: Asha, Bilal." in turns
    assert "dealt in" in party.put_to(3)
    assert "At the table: Asha, Bilal, Chand" in " ".join(
        words(signed_in(Party("Zed").users[0]).get(party.room.get_absolute_url()).text).split()
    )
    between = words(party.finish().seen_by(1)["html"]["between"])
    assert "You are not in the next game, and are number 2 in line." in between
    assert "Stay to play again" not in between
    assert set(names(party.start().table.lineup)) == {"Asha", "Bilal", "Esha"}


def test_the_host_arranges_shuffles_and_chooses_for_one_game(sent):
    party = Party("Asha Bilal Chand Dua", seats=3)
    asha, bilal, chand, dua = (party.member(index).pk for index in range(4))
    seating.choose(party.id, party.host, bilal, "sits_out")
    assert "has you sit out" in party.seen_by(1)["html"]["status"]
    seating.swap(party.id, party.host, chand, dua)
    with pytest.raises(RefusedError, match="changed meanwhile"):
        seating.swap(party.id, party.host, chand, dua)
    assert play(party) == ["Asha", "Dua", "Chand"]
    assert names(party.table.lineup) == ["Bilal", "Dua", "Chand"]
    for member in (asha, chand, dua):
        seating.choose(party.id, party.host, member, "plays")
    with pytest.raises(RefusedError, match="someone for every seat"):
        seating.choose(party.id, party.host, bilal, "plays")
    seating.shuffle(party.id, party.host)
    shuffled = names(party.table.lineup)
    assert shuffled != ["Asha", "Dua", "Chand"]
    assert play(party) == shuffled
    assert set(shuffled) == {"Asha", "Dua", "Chand"}
    with pytest.raises(RefusedError, match="choice"):
        seating.choose(party.id, party.host, bilal, "first")
    with pytest.raises(ForbiddenError):
        seating.shuffle(party.id, party.users[1].pk)
