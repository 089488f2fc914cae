"""Playing puzzles: tries, levels, and a person's own data."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.deletion import delete_account
from accounts.export import account_data
from accounts.guests import guest_merging
from accounts.models import User
from games.display.cards import card_name
from games.models import PuzzleAttempt, Review
from games.puzzles import attempts, views
from games.puzzles.endings.collection import shipped
from games.puzzles.endings.levels import FIRST_LEVEL
from games.puzzles.exercises import puzzle_for
from tests.support.staff import guest
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db


def exercises():
    return (puzzle_for(User(), key) for key in shipped())


def wrong_cards(exercise):
    return [card for card in exercise.sight.view.playable if card not in exercise.right]


def words(response):
    return " ".join(unescape(strip_tags(response.text.split("<body")[1])).split())


def offered(client):
    return client.get("/puzzles/").context["exercise"]


def play(client, exercise, card):
    return client.post(exercise.url, {"card": card}, follow=True)


def level_of(client):
    return client.get("/puzzles/").context["progress"].level


@pytest.fixture
def hidden():
    return next(each for each in exercises() if each.position.hidden)


def test_a_visitor_is_set_one_at_once_and_looking_stores_nothing(client):
    page = client.get("/puzzles/")
    assert "Only one card gets you away for certain." in words(page)
    assert page.context["exercise"].difficulty == FIRST_LEVEL
    assert offered(client).key == page.context["exercise"].key
    for path in (page.context["exercise"].url, "/puzzles/mine/"):
        assert client.get(path).status_code == 200
    assert not User.objects.exists()
    assert client.get("/puzzles/aaaaaaaa/").status_code == 404


def test_the_page_is_the_same_whichever_card_is_right(client, hidden, monkeypatch):
    def page():
        return re.sub(r'name="(csrf\w+|post_key)" value="[^"]*"', "", client.get(hidden.url).text)

    before, other = page(), (wrong_cards(hidden)[0],)
    swapped = replace(hidden, right=other, proof=hidden.proof._replace(right=other, lines={}))
    monkeypatch.setattr(views, "puzzle_for", lambda reader, key: swapped)
    assert page() == before


def test_a_wrong_try_is_explained_and_only_the_first_counts(client, hidden):
    wrong, (right,) = wrong_cards(hidden)[0], hidden.right
    page = play(client, hidden, wrong)
    assert f"Not that one: the {card_name(wrong)} can lose." in words(page)
    assert "Suppose that the cards lie like this" in words(page)
    assert "You lose: " in words(page)
    assert page.context["answer"] is None
    lowered = level_of(client)
    assert lowered < FIRST_LEVEL

    assert play(client, hidden, wrong).context["wrong"] == [wrong]
    page = play(client, hidden, right)
    assert f"Right: the {card_name(right)}." in words(page)
    assert "You get away!" in words(page)
    assert client.get(hidden.url).context["answer"] == right
    assert client.get(f"{hidden.url}?again=1").context["outcome"] is None
    play(client, hidden, right)
    assert level_of(client) == lowered
    assert PuzzleAttempt.objects.get().user.is_guest


def test_asking_for_the_answer_counts_as_a_miss(client, hidden):
    page = client.post(hidden.url, {"show": 1}, follow=True)
    assert f"The answer is the {card_name(hidden.right[0])}." in words(page)
    play(client, hidden, hidden.right[0])
    assert not PuzzleAttempt.objects.get().was_right


def test_a_card_that_cannot_be_played_is_refused_and_is_no_try(client):
    bound = next(e for e in exercises() if e.sight.view.hand != e.sight.view.playable)
    view = bound.sight.view
    reasons = {
        next(card for card in view.hand if card not in view.playable): "were led and you hold one",
        bound.position.gone[0]: "not",
        "<b>": "missing or wrong “card”",
        "": "missing or wrong “card”",
    }
    for card, reason in reasons.items():
        page = play(client, bound, card)
        assert 400 <= page.status_code < 500
        assert reason in str(page.context["refusal"])
    assert not User.objects.exists()


def test_the_puzzles_grow_harder_after_right_cards_and_easier_after_wrong_ones(client):
    def run(choose, times):
        for _ in range(times):
            exercise = offered(client)
            client.post(exercise.url, {"card": choose(exercise)})
        return offered(client).difficulty

    hard = run(lambda exercise: exercise.right[0], 6)
    assert hard >= FIRST_LEVEL + 2
    assert run(lambda exercise: wrong_cards(exercise)[0], 4) <= hard - 2
    assert PuzzleAttempt.objects.count() == 10


def test_none_is_repeated_until_all_are_used_and_then_they_come_round_in_turn(monkeypatch, client):
    few = dict(list(shipped().items())[:3])
    monkeypatch.setattr(attempts, "shipped", lambda: few)
    keys, levels = [], []
    for _ in range(6):
        page = client.get("/puzzles/")
        assert ("come round again" in words(page)) == (len(keys) >= 3)
        assert page.context["outcome"] is None
        exercise = page.context["exercise"]
        keys.append(exercise.key)
        levels.append(play(client, exercise, exercise.right[0]).context["progress"].level)
    assert sorted(keys[:3]) == sorted(few)
    assert keys[3:] == keys[:3]
    assert len(set(levels[2:])) == 1


def test_a_level_outlasts_the_puzzles_that_it_was_earned_on(client, hidden, monkeypatch):
    play(client, hidden, hidden.right[0])
    level = level_of(client)
    later = {key: entry for key, entry in reversed(shipped().items()) if key != hidden.key}
    monkeypatch.setattr(attempts, "shipped", lambda: later)
    assert level_of(client) == level > FIRST_LEVEL


def test_attempts_follow_a_guest_into_an_account_and_its_download_and_go_with_it():
    visitor, account = guest(), person("Pari")
    found = exercises()
    one, two = next(found), next(found)
    attempts.record(visitor, one, wrong_cards(one)[0])
    attempts.record(account, one, one.right[0])
    attempts.record(account, two, two.right[0])
    attempts.record(visitor, two, None)
    guest_merging.send(User, guest=visitor, account=account)
    visitor.delete()
    data = account_data(account)["puzzles"]
    assert [(row["key"], row["was_right"]) for row in data["attempts"]] == [
        (one.key, False),
        (two.key, True),
    ]
    assert data["level"] == round(attempts.progress_of(account).level, 1)
    delete_account(account)
    assert not PuzzleAttempt.objects.exists()


def blundered_game():
    """People play a puzzle's game, and its solver goes wrong there and once before."""
    exercise = next(e for e in exercises() if e.position.hidden and e.sight.view.players == 3)
    game, seat = shipped()[exercise.key].puzzle.game, exercise.position.seat
    party = Party("Pari Qasim Rani", turn_seconds=0, show_counts=False)
    party.deal(*map(" ".join, game.deal), leader=exercise.history[0].seat)
    early = None
    for move, card in enumerate((*game.cards, wrong_cards(exercise)[0]), start=1):
        state = party.state
        if not early and state.turn == seat and len(state.hands[seat]) > 8 and not state.trick:
            others = [each for each in state.hands[seat] if each != card]
            early = None if state.first_trick else (move, card, others[0], others[1])
        party.move(f"{state.turn} {card}")
    assert early
    late = (move, card, exercise.right[0], card)
    mistakes, judged = [], []
    for at, played, better, worse in (early, late):
        judged.append([at, 0.5, [better, 0.2, 3000], {played: 0.5, worse: 0.6, better: 0.2}, {}])
        found = {"move": at, "played": played, "better": [better], "kind": "wrong_suit"}
        mistakes.append(found | {"cost": 0.3, "is_solved": False})
    finished = party.finish().game
    Review.objects.create(
        game=finished, seat=seat, turns=2, judged=judged, choices=2, mistakes=mistakes, due_at=None
    )
    return party, seat, early, late


def test_own_blunders_are_private_and_say_whether_they_are_proved(sent):
    party, seat, early, late = blundered_game()
    client = signed_in(party.users[seat])
    urls = [url for _blunder, url, _result in client.get("/puzzles/mine/").context["rows"]]
    assert urls == [f"/puzzles/mine/{party.game.key}/{move}/" for move in (late[0], early[0])]
    proved, estimated = urls

    assert "Proved by exact search" in words(client.get(proved))
    assert "You lose: " in words(client.post(proved, {"card": late[1]}, follow=True))
    page = client.post(proved, {"card": late[2]}, follow=True)
    assert f"In the game you played the {card_name(late[1])}." in words(page)
    assert page.context["next_url"] == estimated

    page = words(client.post(estimated, {"card": early[3]}, follow=True))
    assert "Not proved: the answer is the coach’s estimate" in page
    assert "its risk at 60 in 100, and the best card’s at 20." in page
    assert card_name(early[2]) not in page.split("The coach prefers another card")[1]
    assert "certain" not in page
    assert "Right: " in words(client.post(estimated, {"card": early[2]}, follow=True))
    assert level_of(client) == FIRST_LEVEL

    for other in (signed_in(party.users[seat - 1]), Client()):
        assert other.get("/puzzles/mine/").context["rows"] == []
        assert other.get(proved).status_code == other.post(proved, {"show": 1}).status_code == 404
