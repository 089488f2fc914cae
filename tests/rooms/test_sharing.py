"""The words of the picture that Share makes: for other people, and with nothing private in them."""

import json
import re

import pytest
from django.test import Client

from accounts.models import User
from games.models import Game, Player, Room
from games.ranked import ledger
from games.rooms import hosting, membership
from tests.support.tables import Party, end_by_leaving, person, ranked_game, signed_in

pytestmark = pytest.mark.usefixtures("sent")
SITE = "http://testserver/"


def sheet(party, index=0):
    return signed_in(party.users[index]).get(f"{party.room.get_absolute_url()}share/")


def pictures(party, index=0):
    script = re.search(r"<script.*?>(.*)</script>", sheet(party, index).text)[1]
    return {picture["kind"]: picture for picture in json.loads(script)["pictures"]}


def lost_by_asha(party):
    """Her spade wins the first trick, in which the others play their only cards."""
    others = [f"{rank}S" for rank in range(2, len(party.table.lineup) + 1)]
    return party.deal("AS KS", *others).finish()


def test_the_result_names_everyone_and_is_the_same_for_each_of_them():
    party = lost_by_asha(Party("Asha Bilal", bots=1, name="Eid <b> 🎉"))
    party.arrive("Chand", only_watching=True)
    assert pictures(party)["result"]["text"] == (
        "Getaway · Eid <b> 🎉\n"
        "Asha is the Bhaabi.\n"
        "Asha loses, as the last one left in the game.\n\n"
        "Finishing order:\n"
        "1. Bilal: got away\n"
        f"2. {party.table.lineup[2].name} (bot): got away\n"
        "3. Asha: Bhaabi"
    )
    assert pictures(party, 0) == pictures(party, 1) == pictures(party, 2)
    assert "<b>" not in sheet(party).text


def test_the_tally_counts_those_who_left_and_marks_who_lost_most():
    party = lost_by_asha(lost_by_asha(Party("Asha Bilal Chand")))
    membership.leave(party.id, party.users[2].pk)
    tally = pictures(party)["tally"]
    assert tally["text"].split("\n")[1:] == [
        "The tally after 2 games",
        "Most games lost: Asha.",
        "",
        "Games lost:",
        "Bilal: 0 of 2",
        "Chand: 0 of 2",
        "Asha: 2 of 2",
    ]
    assert [row["lost"] for row in tally["rows"]] == [False, False, True]
    Player.objects.update(is_bhaabi=True)
    level = pictures(party)["tally"]
    assert (level["detail"], any(row["lost"] for row in level["rows"])) == ("", False)


def test_it_is_in_the_readers_language_and_words():
    party = lost_by_asha(Party())
    User.objects.filter(username="Bilal").update(loser_word="loser")
    User.objects.filter(username="Chand").update(language="ur")
    assert pictures(party, 1)["result"]["headline"] == "Asha is the loser."
    assert "Bhaabi" not in sheet(party, 1).text
    urdu = pictures(party, 2)["result"]["text"]
    assert set(re.findall("[A-Za-z]+", urdu.split("\n", 1)[1])) == {"Asha", "Bilal", "Chand"}
    assert "\u2068Bilal\u2069" in urdu


@pytest.mark.parametrize("audience", ["players", "link"])
def test_it_leads_nobody_to_the_room_or_to_a_private_replay(audience):
    party = lost_by_asha(Party())
    Game.objects.update(audience=audience)
    assert {picture["link"] for picture in pictures(party).values()} == {SITE}
    assert not re.search(f"{party.room.code}|{party.game.key}|Spades|\\bKS\\b", sheet(party).text)


def test_a_public_replay_is_linked_once_it_is_open():
    party = lost_by_asha(Party(is_public=True))
    assert pictures(party)["result"]["link"] == f"{SITE}g/{party.game.key}/"
    Game.objects.update(is_sealed=True)
    assert pictures(party)["result"]["link"] == SITE


def test_a_clubs_room_is_not_named():
    party = lost_by_asha(Party(name="Inner circle"))
    Room.objects.update(kind_name="club")
    assert {picture["title"] for picture in pictures(party).values()} == {"Casual game"}


def test_a_ranked_result_has_ratings_once_they_are_settled_and_no_tally():
    party = ranked_game([person(name) for name in ("Asha", "Bilal", "Chand", "Dev")])
    end_by_leaving(party, [1])
    Game.objects.update(awaits_rating=True)
    assert {row["rating"] for row in pictures(party)["result"]["rows"]} == {""}
    ledger.rate_game_in(party.id)
    (result,) = pictures(party).values()
    leaver = next(row for row in result["rows"] if row["name"] == party.users[1].name)
    assert re.fullmatch(r"\w+: dropped out \(\d+\? \N{MINUS SIGN}\d+\)", leaver["line"][3:])
    assert leaver["lost"]


def test_only_someone_who_sees_a_result_can_share_it():
    party = Party(allow_spectators=False)
    assert "no result to share" in sheet(party).text
    lost_by_asha(party).arrive("Dev")
    assert (sheet(party, 0).status_code, sheet(party, 3).status_code) == (200, 409)
    assert Client().get(f"{party.room.get_absolute_url()}share/").status_code == 403
    hosting.start_game(party.id, party.host)
    assert sheet(party).status_code == 409
