"""The review inside a replay: trying again, the answer, the better line, and what was known."""

import re
from html import unescape

import pytest

from games.bots.judgement import Comparison, Judgement
from games.coach import reviews
from games.coach.mistakes import ADVICE, Mistake, kind_of
from games.coach.report import percent
from games.engine import view_for
from games.models import Game, Review, StoredMove
from tests.support.games import after, position
from tests.support.reviews import SLIP, game_with_a_slip, judge_as_given, review
from tests.support.tables import signed_in

pytestmark = pytest.mark.django_db


class Reader:
    def __init__(self, party, seat=1):
        self.party, self.url = party, party.game.get_absolute_url()
        self.client = signed_in(party.users[seat])

    def frame(self, **query):
        return self.client.get(f"{self.url}review/frame/", {"seat": 1, "move": 4} | query).json()


@pytest.fixture
def reader(sent, monkeypatch):
    judge_as_given(monkeypatch)
    party = game_with_a_slip()
    review(party)
    return Reader(party)


def risks_in(frame):
    return re.findall(r"(\d+)% risk</span>", frame["html"]["hands"])


def said(frame):
    return " ".join(text for text, _detail in frame["say"])


def test_asking_stays_in_the_replay_and_shows_progress_there(sent, monkeypatch):
    judge_as_given(monkeypatch)
    reader = Reader(game_with_a_slip())
    asked = reader.client.post(f"{reader.url}review/", {"seat": 1}, headers={"HX-Request": "true"})
    assert asked.status_code == 204
    assert "Cards judged: 0 of" in reader.client.get(reader.url).text
    assert not risks_in(reader.frame(move=1))
    reviews.work_through_due()
    part = reader.client.get(f"{reader.url}review/standing/?seat=1").text
    assert ('data-mistakes="5 "' in part, "data-waiting" in part) == (True, False)
    assert "Learn from your mistakes" in part
    old_address = reader.client.get(f"{reader.url}review/?move=3")
    assert old_address.url == f"{reader.url}?move=3&seat=1&coach=1"


def test_a_turn_with_no_mistake_shows_each_playable_cards_risk(reader):
    frame = reader.frame(move=1)
    assert risks_in(frame) == ["40", "30", "40", "40"]
    assert "Four of Hearts: 30% risk." in frame["html"]["hands"]
    assert "data-choice" not in frame["html"]["hands"]


def test_at_a_mistake_nothing_gives_the_answer_away(reader):
    frame = reader.frame()
    assert re.findall(r'data-choice="(..)"', frame["html"]["hands"]) == ["3H", "6H", "QH"]
    assert "%" not in frame["html"]["hands"] + frame["html"]["lesson"] + said(frame)
    assert "Three" not in frame["html"]["lesson"] + said(frame)
    assert said(frame).endswith("was played here. Find a better card in the hand.")


def test_a_wrong_try_shows_only_its_own_risk(reader):
    frame = reader.frame(tried="5C,<b>,QH", **{"from": 4})
    assert risks_in(frame) == ["60"]
    assert said(frame).startswith("The Queen of Hearts is the card that was played, at 60% risk.")


@pytest.mark.parametrize(
    ("query", "opening"),
    [
        ({"tried": "QH,3H"}, "Yes! No card is better than the Three of Hearts."),
        ({"tried": "6H"}, "Yes! The Six of Hearts is as good as the best."),
        ({"tell": 1}, "The Three of Hearts was better."),
    ],
)
def test_a_good_try_or_asking_brings_the_risks_the_reason_and_a_line(reader, query, opening):
    frame = reader.frame(**query, **{"from": 4})
    assert said(frame).startswith(opening)
    assert ("No one fact" if query.get("tried") == "6H" else "Chand") in said(frame)
    assert risks_in(frame) == ["20", "22", "60"]
    assert 'data-line="3H"' in frame["html"]["lesson"]


def test_the_better_line_is_played_on_the_table_and_says_what_it_is(reader):
    first = reader.frame(line="3H", at=5, move=5, **{"from": 4})
    assert said(first).startswith("This is not what happened. It is one way that it could go")
    assert ("Three of Hearts" in first["html"]["trick"], first["length"]) == (True, 6)
    last = reader.frame(line="3H", at=5, move=6, **{"from": 5})
    assert "Not what happened" in last["html"]["lesson"]
    assert said(last).endswith("The line stops here. Other play could end differently.")
    assert "Queen of Hearts" in reader.frame(move=5)["html"]["trick"]


@pytest.mark.parametrize(
    "query", [{"line": "QH", "at": 5}, {"line": "3H"}, {"line": "3H", "at": 5, "move": 7}]
)
def test_a_line_that_was_not_played_out_is_refused(reader, query):
    assert list(reader.frame(**query)) == ["refused"]


def test_a_card_that_a_bot_played_for_someone_is_no_mistake_of_theirs(sent, monkeypatch):
    judge_as_given(monkeypatch)
    party = game_with_a_slip()
    StoredMove.objects.filter(seq=5).update(cause="timeout")
    found = review(party)
    assert (found.choices, found.mistakes) == (1, [])
    assert "not by this player’s choice" in Reader(party).frame()["html"]["lesson"]


def test_a_review_from_the_release_opens_and_can_be_filled_in(reader):
    released = [entry[:3] for entry in Review.objects.get().judged]
    Review.objects.update(judged=released, choices=None, mistakes=[])
    page = reader.client.get(reader.url).text
    assert ("One card is worth another look." in page, "Judge every card" in page) == (True, True)
    assert risks_in(reader.frame(tell=1)) == ["20", "60"]
    assert "no risk for the Six of Hearts" in said(reader.frame(tried="6H"))
    reader.client.post(f"{reader.url}review/", {"seat": 1})
    assert risks_in(reader.frame(tell=1)) == ["20", "60"]
    reviews.work_through_due()
    assert risks_in(reader.frame(tell=1)) == ["20", "22", "60"]


def test_filling_a_judgement_in_keeps_its_verdict_and_figures():
    earlier = Judgement.from_json([0.5, ["3H", 0.25, 3000]])
    filled = earlier.filled_in_from(SLIP, "QH")
    assert (filled.risk, filled.better) == (0.5, Comparison("3H", 0.25, 3000))
    assert filled.risks == pytest.approx({"3H": 0.25, "6H": 0.12, "QH": 0.5})


def test_what_was_known_follows_the_seat_and_the_move_and_never_the_open_hands(reader):
    def known(**query):
        html = reader.frame(**query)["html"]
        return unescape(html["known-heading"] + html["knowledge"])

    assert ("No Hearts" in known(move=2), "No Hearts" in known(move=3)) == (False, True)
    assert ("What you could" in known(), "What Dua could" in known(seat=3)) == (True, True)
    Game.objects.update(show_counts=False)
    for move in range(reader.party.game.seq + 1):
        assert known(move=move, seat="") == known(move=move)


@pytest.mark.parametrize(
    ("hands", "script", "played", "better", "kind"),
    [
        ("9H 2C, 3H 4H QH, AD 6C", "0 9H, 1 4H, 2 AD, 0 4H", "QH", "3H", Mistake.MISSED_VOID),
        ("9H 2C, 3H QH, AD 6C", "", "9H", "2C", Mistake.WRONG_SUIT),
        ("9H 2C, 3H QH, AD 6C", "0 9H", "QH", "3H", Mistake.TOO_HIGH),
        ("9H 2C, 3H QH, AD 6C", "0 9H", "3H", "QH", Mistake.TOO_LOW),
        ("9H 2C, 3H QH, AD 6C", "0 9H, 1 3H", "6C", "AD", Mistake.WRONG_DISCARD),
        ("9H 2C 3D, 3H 4C 5D, 2H", "0 9H, 1 3H, 2 2H", "2C", "3D", Mistake.ENDING),
    ],
)
def test_kinds_of_mistake(hands, script, played, better, kind):
    state, history = after(position(*hands.split(", ")), script)
    assert kind_of(view_for(state, state.turn), history, played, better) is kind
    assert set(ADVICE) == set(Mistake)


def test_only_a_certainty_is_shown_as_one():
    assert [percent(risk) for risk in (0, 0.002, 0.5, 0.998, 1)] == [0, 1, 50, 99, 100]
