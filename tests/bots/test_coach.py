from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given, settings

from games import engine
from games.bots import POLICIES, helper
from games.bots.arena import play_recorded
from games.bots.search.judging import LONGEST_LINE, judge, judge_and_play_out
from games.coach import hints, reviews
from games.engine import FirstDiscard, Phase, Rules, view_for
from games.engine.record import Record
from games.errors import RefusedError
from games.models import Game, Review, Room
from games.replays.timeline import Timeline
from tests.bots.deals import NINE_HIGH
from tests.support.games import after, any_game, position
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.usefixtures("compiled_search")

HANDS = ("9H 2C 3C", "3H 4H QH 5C", "AD 6C 7C", "8C 9C 5H")
UP_TO_THE_SLIP = "0 9H, 1 4H, 2 AD, 0 4H"


def test_a_queen_before_a_shown_void_is_found():
    state, history = after(position(*HANDS), UP_TO_THE_SLIP)
    view = view_for(state, 1, show_counts=True)
    risk, better, *_ = judge(view, history, "QH", seed=1)
    assert (better.card, better.risk < risk) == ("3H", True)
    assert judge(view, history, "3H", seed=1).better is None


def test_cards_that_are_as_good_as_each_other_are_never_faulted():
    state, history = after(position("5H 5D", "2S 9H 9D", "3S KH KD"), "")
    view = view_for(state, 0, show_counts=True)
    assert not any(judge(view, history, "5H", seed).better for seed in range(20))


def judged(setup, script, card):
    state, history = after(setup, script)
    return judge(view_for(state, state.turn, show_counts=True), history, card, seed=1)


@pytest.mark.parametrize("shoot_out", [False, True])
def test_any_tochoo_on_a_drawn_card_is_right_in_a_shoot_out(shoot_out):
    setup = position("AS 9H", "2S 5H 2C 8C", "3S", shoot_out=shoot_out)
    risk, better, *_ = judged(setup, "0 AS, 1 2S, 2 3S, 0 9H, 1 5H, 0 draw 3D, 0 3D", "2C")
    assert (risk > 0, better and better.card) == ((False, None) if shoot_out else (True, "8C"))


def test_a_forced_first_discard_is_no_mistake():
    setup = position(*NINE_HIGH, first_discard=FirstDiscard.HIGHEST)
    assert judged(setup, "0 AS", "9H").better is None


@given(any_game)
@settings(max_examples=6)
def test_every_card_has_a_risk_and_every_line_is_legal(record):
    history, rng = [], Random(0)
    for state, events in record.steps():
        history += events
        playable = view_for(state, state.turn).playable
        is_late = sum(map(len, state.hands)) < 12
        if state.phase is not Phase.PLAY or len(playable) < 2 or not is_late:
            continue
        played = rng.choice(playable)
        found = judge_and_play_out(state, history, played, 1, True, None)
        assert (set(found.risks), found.risks[played]) == (set(playable), found.risk)
        assert played not in found.good
        assert list(found.lines) == found.good[:4]
        for card, line in found.lines.items():
            end = Timeline(Record(record.setup), (state,), ()).branch(0, line).states[-1]
            assert line[0] == card
            assert end.outcome or not end.is_in(state.turn) or len(line) == LONGEST_LINE
        if found.better:
            return


def reviewed_game():
    party = Party("Asha Bilal Chand Dua", take_cards="off").deal(*HANDS)
    party.move(f"{UP_TO_THE_SLIP}, 1 QH")
    return party.finish(), f"{party.game.get_absolute_url()}review/"


def test_a_review_shows_progress_is_kept_and_offers_the_position_again(sent):
    party, url = reviewed_game()
    client = signed_in(party.users[1])
    assert "Cards judged: 0 of" in client.post(url, follow=True).text
    reviews.work_through_due()
    kept = Review.objects.get()
    page = client.post(url, follow=True).text
    assert 'data-mistake="5"' in page
    answer = client.get(f"{url}frame/?move=4&tried=3H").json()["html"]["lesson"]
    assert ("Yes!" in answer, "Chand" in answer) == (True, True)
    line = client.get(f"{url}frame/?move=5&at=5&line=3H").json()
    assert "Three of Hearts" in line["html"]["trick"]
    assert (Review.objects.get().judged, Review.objects.get().due_at) == (kept.judged, None)
    assert "data-waiting" not in page


def test_a_review_whose_worker_died_is_carried_on_to_the_same_end(sent):
    party, _ = reviewed_game()
    reviews.request(party.game, 1)
    reviews.work_through_due()
    whole = Review.objects.get().judged
    Review.objects.update(judged=whole[:1], due_at=timezone.now() + timedelta(seconds=30))
    reviews.work_through_due()
    assert Review.objects.get().judged == whole[:1]
    Review.objects.update(due_at=timezone.now())
    reviews.work_through_due()
    assert Review.objects.get().judged == whole


def test_a_released_review_is_filled_in_and_keeps_its_figures(sent):
    party, _ = reviewed_game()
    released = [
        [turn.move, 0.5, ["3H", 0.25, 3000] if turn.move == 5 else None]
        for turn in reviews.turns_of(party.game, 1)
    ]
    party.game.reviews.create(seat=1, turns=len(released), judged=released, due_at=None)
    reviews.request(party.game, 1)
    reviews.work_through_due()
    filled = Review.objects.get()
    assert [entry[:3] for entry in filled.judged] == released
    assert list(reviews.judgements_in(filled)[5].lines) == ["3H"]
    assert [(m["move"], m["kind"]) for m in filled.mistakes] == [(5, "missed_void")]


def test_a_turn_is_judged_on_nothing_that_came_after_it(sent):
    record, _ = play_recorded(
        engine.deal(Rules(), 4, 0, Random(0)), [POLICIES["random"]] * 4, Random(0)
    )
    game = Game.create_from(record, show_counts=False, finished_at=timezone.now())
    for turn in reviews.turns_of(game, 2):
        before = type(record)(record.setup, record.moves[: turn.move - 1])
        assert turn.view == view_for(before.last_state(), 2)
        assert list(turn.history) == before.history()


def test_a_running_game_has_no_review(sent):
    party = Party().start()
    assert signed_in(party.users[0]).post(f"/g/{party.game.key}/review/").status_code == 404


def test_a_hint_goes_to_its_asker_alone_and_only_for_the_position_asked_about(sent):
    party = Party("Asha", bots=2).deal("2H KH 5C", "3H 6C", "4H 7C")
    party.arrive("Watcher", only_watching=True)
    assert 'id="hint"' in party.seen_by(0)["html"]["actions"]
    hints.ask(party.id, party.host)
    helper.QUICK.call("math:sqrt", 9, wait=helper.LONGEST_START, limit=60)
    for seq in (0, 7):
        hints.give(party.id, party.host, seq)
    ((name, hint),) = [(n, m["content"]["hint"]) for n, m in sent if "hint" in m.get("content", {})]
    assert (name, hint["seq"]) == ("Asha", 0)
    assert hint["card"] in ("2H", "KH", "5C", "")
    with pytest.raises(RefusedError, match="Hints are for"):
        hints.ask(party.id, party.users[1].pk)


@pytest.mark.parametrize(
    ("names", "room"),
    [("Asha Bilal", {}), ("Asha", {"kind_name": "ranked"}), ("Asha", {"kind_name": "event_table"})],
)
def test_no_hint_with_another_person_or_with_anything_at_stake(sent, names, room):
    party = Party(names, bots=2).start()
    Room.objects.update(**room)
    assert 'id="hint"' not in party.seen_by(0)["html"]["actions"]
    with pytest.raises(RefusedError, match="Hints are for"):
        hints.ask(party.id, party.host)
