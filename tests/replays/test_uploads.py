import json
import re

import pytest
from django.test import Client
from django.utils import translation

from games.coach import reviews
from games.engine.cards import PACK
from games.engine.flaws import Fault
from games.engine.referee import verdicts
from games.errors import RefusedError
from games.models import Case, Cause, Game, StoredMove
from games.replays import flaws, uploads
from games.replays.records import record_of
from games.rooms import membership
from tests.engine.test_referee import INDENTED, LINE, RECORD, WHOLE_DEAL
from tests.support.tables import Party, person, signed_in
from tests.support.uploads import upload

pytestmark = pytest.mark.django_db


def changed(**parts):
    return json.dumps(RECORD | {"players": ["Asha", "Bilal"]} | parts)


def moved(**parts):
    return changed(moves=[RECORD["moves"][0] | parts])


NOT_A_RECORD = (
    "That file is not a game record. Choose one that “Download the record” saved from a replay."
)
LOST_MOVES = "The record’s moves are missing or damaged."
BAD_FILES = [
    (" \n", "The file is empty."),
    (b"\x89PNG\r\n\x1a\n\x00", NOT_A_RECORD),
    ("<!doctype html><style>#hands { margin: 0 }</style>", NOT_A_RECORD),
    ('{"name": "Asha", "games": []}', NOT_A_RECORD),
    ("[1, 2]", NOT_A_RECORD),
    (f"[{LINE}, {LINE}]", "The file is a list of records."),
    (f"{LINE}\n{LINE}", "The file holds 2 records"),
    (" " * 500_001, "The file is over 500 KB."),
    (LINE[:-20], "The end of the file is missing."),
    (INDENTED[:200], "The end of the file is missing."),
    (LINE.replace('"format"', "“format”"), "The quotation marks on line 1 have been changed"),
    (
        INDENTED.replace('"leader": 0,', '"leader": 0').replace("\n", "\r\n"),
        "The file is damaged on line 18, at character 3.",
    ),
    (LINE[:-1] + ', "moves": []}', "The record is damaged: it gives “moves” twice over."),
    (changed(format=None), "The record’s format number is missing or damaged."),
    (changed(format=7), "The record is in format 7, and this site reads formats 1 to 2."),
    (changed(rules="classic"), "The record’s rules are damaged."),
    (changed(rules={"power": "x"}), "The rule “power” is set to “x”, which this site lacks."),
    (changed(Rules={}), "The record is damaged: it has “Rules” where “rules” belongs."),
    (changed(rules={"hideAce": True}), "The record is damaged: it has “hideAce” where “hide_ace”"),
    (changed(hands=None), "The record’s hands are missing or damaged."),
    (changed(hands=[["AS"], "2S", ["3S"]]), "The hand of Bilal is damaged."),
    (
        changed(hands=[["AS"], ["2S"], ["1X"]]),
        "The hand of Player 3 has “1X”, which is not a card.",
    ),
    (changed(hands=[["AS"], ["2S"]]), "A game has 3 to 8 players, and this record has 2."),
    (changed(hands=[["AS"]] * 3), "The record deals one card more than once: the Ace of Spades."),
    (changed(hands=[["AS"], [], ["2S"]]), "The record deals no cards to Bilal."),
    (
        changed(hands=[PACK[:30], PACK[30:40], PACK[40:]]),
        "The record deals the whole pack, but not",
    ),
    (changed(hands=WHOLE_DEAL, leader=1), "Asha holds the Ace of Spades, but the record has"),
    (changed(leader=3), "The record does not say which of its players leads first."),
    (LINE.replace('"moves"', '"mvoes"'), LOST_MOVES),
    (re.sub(r'"moves": \[.*?\], ', "", LINE), LOST_MOVES),
    (changed(moves=None), LOST_MOVES),
    (changed(moves={}), LOST_MOVES),
    (changed(moves=""), LOST_MOVES),
    (changed(moves=[], order=[0, 1, 2]), LOST_MOVES),
    (changed(moves=[{"seat": 0, "do": "ask"}] * 2001), "An upload has at most 2000 moves."),
    (changed(moves=["TH"]), "Move 1 is damaged."),
    (moved(seat="Asha"), "Move 1 does not say which of the players made it."),
    (moved(seat=-1), "Move 1 does not say which of the players made it."),
    (moved(do="pass"), "Move 1 is not any move of this game."),
    (moved(card=None), "A card is missing from move 1."),
    (moved(card="1H\ud800"), "Move 1 has “1H”, which is not a card."),
    (moved(card="y" * 999), f"Move 1 has “{'y' * 29}…”, which is not a card."),
    (
        moved(card="KS"),
        "Move 1 is against the rules. Asha would have been told: “You do not hold that card.”",
    ),
]


def refusal_of(content):
    with pytest.raises(RefusedError) as refused:
        uploads.read(content.encode() if isinstance(content, str) else content)
    return str(refused.value)


@pytest.mark.parametrize(("content", "words"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_bad_file_is_refused_in_a_players_words(content, words):
    assert refusal_of(content).startswith(words)


@pytest.mark.parametrize("language", ["ur", "hi", "pa"])
def test_no_refusal_is_left_in_english(language):
    for content, _ in BAD_FILES:
        with translation.override(language):
            words = re.sub("“.*?”|Asha|Bilal|KB", "", refusal_of(content))
        assert not re.search("[A-Za-z]", words), words


def test_every_fault_has_its_words():
    assert set(flaws.WORDINGS) == set(Fault)


def test_a_refusal_is_shown_as_text_and_stores_nothing(client):
    assert "Move 1 has “&lt;b&gt;”, which is not a card." in upload(client, moved(card="<b>")).text
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "content",
    [
        INDENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        LINE.replace("TH", "10h").lower(),
        f"Our game:\n```\n{LINE}\n```\n",
        f"Our game:\n```json\n{INDENTED}\n```\n",
        f"[{LINE}]",
        changed(players=["<b>x</b>\0" + "y" * 99, 5], bots="no", dealer=99),
        changed(timed_out=[[], True, 0, 99], left=[1]),
    ],
    ids=range(7),
)
def test_an_upload_is_read_as_meant(client, content):
    page = upload(client, content).text
    assert "leads the Ten of Hearts" in page
    assert "<b>x</b>" not in page
    assert StoredMove.objects.get().cause == Cause.COPIED


def test_a_seat_with_no_name_is_named_in_the_language_of_whoever_looks(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "hi"
    upload(client, changed(players=None))
    assert "Player 1 leads the Ten" in Client().get(Game.objects.get().get_absolute_url()).text


@pytest.fixture
def with_drops():
    """Asha's time runs out, Bilal leaves, and Chand's time runs out as one of the last two."""
    party = Party("Asha Bilal Chand Dev").deal("2H 2C", "3H 3C", "4H 4C", "5H 5C")
    party.run_out_of_time()
    membership.leave(party.id, party.users[1].pk)
    party.run_out_of_time()
    return party


def endings(page):
    return re.findall("<em>(.*?)</em>", page.text.split('id="about"')[1])


def test_a_copy_says_who_dropped_out_and_why(client, with_drops):
    original = signed_in(with_drops.users[3]).get(with_drops.game.get_absolute_url())
    record = record_of(with_drops.game)
    assert (record["format"], record["timed_out"], record["left"]) == (1, [1, 3], [2])
    assert next(verdicts(json.dumps(record).encode()))["order"] == [3, 2, 1, 0]
    copy = upload(client, record)
    assert endings(copy) == endings(original)
    assert endings(copy) == [
        "",
        "Bhaabi · dropped out: time ran out",
        "dropped out: left the table",
        "dropped out: time ran out",
    ]
    assert "Asha ran out of time." in copy.text
    again = record_of(Game.objects.get(room=None))
    assert (again["timed_out"], again["left"]) == ([1, 3], [2])


def test_a_copy_that_was_stored_without_the_reasons_still_says_who_dropped_out(client, with_drops):
    game = uploads.store(with_drops.game.record(), {}, with_drops.users[0])
    assert not game.players.filter(dropped=True).exists()
    page = client.get(game.get_absolute_url())
    assert endings(page) == ["", "Bhaabi · dropped out", "dropped out", "dropped out"]


def test_only_its_uploader_deletes_an_upload_and_only_others_report_it(sent, client):
    own, other = upload(client, LINE).text, signed_in(person("Bilal"))
    game = Game.objects.get()
    url = game.get_absolute_url()
    theirs = other.get(url).text
    assert [f"{url}{part}/" in own for part in ("delete", "report")] == [True, False]
    assert [f"{url}{part}/" in theirs for part in ("delete", "report")] == [False, True]
    for stranger in (other, Client()):
        assert "by whoever uploaded it" in stranger.post(f"{url}delete/", follow=True).text
    other.post(f"{url}report/", {"ground": "name"})
    reviews.request(game, 0)
    assert "cannot be undone" in client.get(f"{url}delete/").text
    assert "The upload is deleted." in client.post(f"{url}delete/", follow=True).text
    assert {other.get(url + part).status_code for part in ("", "record.json", "review/")} == {404}
    assert (Case.objects.get().subject, StoredMove.objects.count()) == (game.uploader, 0)


def test_a_game_that_was_played_here_cannot_be_deleted(with_drops):
    signed_in(with_drops.users[0]).post(f"{with_drops.game.get_absolute_url()}delete/")
    assert Game.objects.count() == 1


def test_the_oldest_of_many_uploads_can_still_be_reached_to_delete():
    asha, (record, data) = person("Asha"), uploads.read(LINE.encode())
    oldest, *_ = [uploads.store(record, data, asha) for _ in range(31)]
    assert f"/g/{oldest.key}/delete/" in signed_in(asha).get("/games/upload/?page=2").text
