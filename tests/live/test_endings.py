"""Each way that a game ends, as each reader sees and hears it."""

import re
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from games.display.sentences import sentences
from games.engine import Ending, Rules, view_for
from games.models import Member
from games.moderation.room_tools import Intervention
from games.rooms import hosting, membership
from games.tableview import result
from games.tableview.sight import Manner, Sight, Sitter
from tests.support.games import random_game
from tests.support.staff import make_moderator
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.django_db
HANDS = ("QH 5C", "2H 6C", "KH 7C")


def verdict(party, index):
    """What is on the screen, having checked that someone who reconnects hears the same."""
    update = party.seen_by(index)
    shown = unescape(re.search(r'id="verdict">(.*?)</p>', update["html"]["result"])[1])
    assert update["say"][0][0].endswith(shown)
    return shown


def last_heard(sent, name):
    return [m["update"]["say"] for to, m in sent if to == name and "update" in m][-1][-1]


def test_the_last_one_left_loses_even_with_no_card_in_hand(sent):
    party = Party().deal("2H", "3H", "4H")
    party.arrive("Dev")
    party.move("0 2H, 1 3H, 2 4H")
    assert not party.state.hands[2]
    about_chand = "Chand loses, as the last one left in the game."
    assert [verdict(party, index) for index in (0, 2, 3)] == [
        f"You got away. {about_chand}",
        "You lose: you were the last one left in the game.",
        about_chand,
    ]
    assert last_heard(sent, "Dev") == (f"{about_chand} Finishing order: Asha, Bilal, Chand.", 1)


def test_a_surrender():
    party = Party().deal(*HANDS)
    party.move("0 ask, 1 give, 0 offer, 2 accept")
    assert verdict(party, 0) == "You lose: you surrendered."
    assert verdict(party, 2) == "You got away. Asha loses by surrendering."


def test_a_third_draw():
    ends = (random_game(Rules(), 3, Random(seed)).last_state() for seed in range(500))
    state = next(end for end in ends if end.outcome.ending is Ending.THIRD_DRAW)
    sitters, loser = (Sitter("Asha"),) * 3, state.outcome.bhaabi
    own = Sight(view_for(state, loser), sitters, 0, Manner())
    assert sentences(result.verdict(own)) == "You lose: you drew three times and did not get away."
    assert sentences(result.verdict(replace(own, is_own=False))) == (
        "Asha loses, after drawing three times without getting away."
    )


def test_every_drop_is_a_loss_with_its_own_cause(sent):
    party = Party("Asha Bilal Chand Dev").deal(*HANDS, "3H 8C", leader=1)
    party.run_out_of_time()
    membership.leave(party.id, party.users[2].pk)
    Member.objects.filter(name="Dev").update(online=False)
    hosting.remove(party.id, party.host, party.member(3).pk)
    assert verdict(party, 0) == (
        "You got away. Dev loses, having been removed during the game. "
        "Bilal loses by running out of time. Chand loses by leaving during the game."
    )
    assert last_heard(sent, "Bilal")[0].startswith("You lose: your time ran out. Dev loses")
    assert party.seen_by(0)["html"]["result"].count('class="lost"') == 3
    for index, cause in ((2, "you left"), (3, "you were removed")):
        door = signed_in(party.users[index]).get(party.room.get_absolute_url()).text
        assert f"You lose: {cause} during the game." in door
        membership.join(party.id, party.users[index])
        assert verdict(party, index).startswith(f"You lose: {cause} during the game.")


def test_an_earlier_drop_is_not_said_to_have_got_away():
    party = Party().deal(*HANDS)
    party.run_out_of_time()
    party.move("1 offer, 2 accept")
    assert verdict(party, 0) == "You lose: your time ran out. Bilal loses by surrendering."


def test_the_one_whose_time_ends_the_game_is_addressed():
    party = Party().deal(*HANDS)
    party.move("0 ask, 1 give")
    party.run_out_of_time()
    assert verdict(party, 0) == "You lose: your time ran out."


def test_a_stopped_game_is_told_to_whoever_was_away_until_the_next_deal(sent):
    party = Party().deal(*HANDS)
    Intervention(make_moderator("Meher"), party.id, "Stuck").abort(party.game.key)
    update = party.seen_by(1)
    assert "counts for nobody" in update["html"]["status"]
    assert "counts for nobody" in update["say"][0][0]
    assert "counts for nobody" not in str(party.start().finish().seen_by(1))


def test_whoever_has_left_stays_in_the_tally():
    party = Party().deal("2H", "3H", "4H").finish()
    membership.leave(party.id, party.users[2].pk)
    rows = re.findall(r"<li>(.*?)</li>", party.seen_by(0)["html"]["tally"])
    assert re.sub(r"(<.*?>|&#32;)+", " ", rows[-1]).split() == ["Chand", "left", "1", "of", "1"]


def test_a_room_that_opens_up_does_not_show_who_played_there_before():
    party = Party("Asha Bilal Chand Dev").start().finish()
    membership.leave(party.id, party.users[3].pk)
    assert "Dev" in party.start().finish().seen_by(0)["html"]["tally"]
    hosting.change_settings(party.id, party.host, {"is_public": True})
    party.arrive("Esha")
    assert "Dev" not in str(party.seen_by(4))


def test_a_bot_with_no_seat_is_not_called_a_person():
    party = Party("Asha Bilal", bots=1, seats=3).start()
    party.arrive("Dev")
    html = party.finish().seen_by(0)["html"]
    assert "1 bot gives up its seat in the next game." in html["between"]
    assert "Add seats" in html["between"]
    assert "Waiting for a seat" not in html["between"]
    assert "waiting for a seat" not in html["people"]
