"""When `steady` moves for a bot that searches, and what is then recorded, shown and rated."""

import sys
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.bots import POLICIES, helper
from games.bots.search import keeping
from games.coach import hints
from games.live import background, counts, overdue, searching, workers
from games.live.changes import changing_table
from games.models import Cause, Game, Player, RatingChange, Room
from games.ranked import ledger
from games.ratings.skill import ANCHORS
from games.replays import uploads
from games.replays.records import record_of
from games.rooms import hosting
from tests.support.tables import Party, signed_in, site_is_up

HANDS = ("2H 5C 9S", "3H KH 6C", "4H QH 7C")


class Search:
    """In place of the child process. It raises each of `failures` in turn, and then answers."""

    is_running = True

    def __init__(self):
        self.failures, self.efforts = [], []

    def call(self, function, view, history, rng, effort, **limits):
        if self.failures and (failure := self.failures.pop(0)):
            raise failure
        self.efforts.append(effort)
        return POLICIES["baseline"](view, history, Random(0))

    def wake(self):
        self.is_running = True


@pytest.fixture
def search(monkeypatch, sent, wait):
    monkeypatch.setattr(workers, "_noted_at", {})
    monkeypatch.setattr(helper, "QUICK", Search())
    return helper.QUICK


def against_experts(name="Asha", hands=HANDS, leader=1, **room):
    party = Party(name, take_cards="off", turn_seconds=0)
    for _ in hands[1:]:
        hosting.add_bot(party.id, party.host, "expert")
    Room.objects.filter(pk=party.id).update(**room)
    return party.deal(*hands, leader=leader)


def causes(party):
    return list(party.game.moves.values_list("cause", flat=True))


def try_to_move(party, worker=overdue.make_due_move):
    worker(party.game.pk, party.game.seq)
    return causes(party)


def said(sent, key):
    return [message["content"][key] for _, message in sent if key in message.get("content", {})]


def test_a_game_waits_for_a_search_that_is_starting_and_says_so(search, sent, wait):
    party, search.failures = against_experts(), [helper.StartingError()] * 20
    for _ in range(20):
        assert try_to_move(party) == try_to_move(party, overdue.make_late_move) == []
        wait(3)
    assert "The bots need a moment" in said(sent, "news")[-1][0]
    assert try_to_move(party) == ["choice"]


def test_a_search_that_dies_is_tried_once_more(search):
    party, died = against_experts(), helper.InterruptedCallError()
    search.failures = [died, None, died, died]
    assert [try_to_move(party) for _ in range(4)] == [
        [],
        ["choice"],
        ["choice"],
        ["choice", "fallback"],
    ]
    assert counts.total(searching.FALLBACKS["other"]) == counts.total(searching.SEARCHES) == 1


def test_a_forced_card_needs_no_search_and_is_no_fallback(search):
    party = against_experts(hands=("2H 5C", "3H", "4H 7C"))
    assert try_to_move(party, overdue.make_late_move) == ["choice"]


def test_a_missing_worker_is_waited_for_once_however_overdue_the_move(search, wait, monkeypatch):
    party, tasks = against_experts(), []
    monkeypatch.setattr(background, "run_task", lambda *task: tasks.append(task[0]))
    wait(600)
    site_is_up()
    overdue.sweep()
    assert try_to_move(party, overdue.make_late_move) == []
    assert tasks == ["games.tasks.make_late_move", "games.tasks.make_due_move"]
    wait(15)
    assert try_to_move(party, overdue.make_late_move) == ["fallback"]
    assert try_to_move(party, overdue.make_late_move) == ["fallback"] * 2
    workers.note_alive(["bots"])
    assert try_to_move(against_experts("Bilal"), overdue.make_late_move) == []


def test_a_worker_that_is_behind_puts_ranked_games_first_and_shortens_the_rest(search):
    casual, ranked = against_experts(), against_experts("Bilal", kind_name="ranked")
    Game.objects.update(wake_at=timezone.now() - timedelta(seconds=2))
    assert try_to_move(casual) == causes(ranked) == ["choice"]
    assert search.efforts == [1, 0.5]
    assert counts.total(searching.SHORT_SEARCHES) == 1


def test_a_search_is_woken_for_a_game_in_play_and_not_for_a_forgotten_one(search, wait, settings):
    settings.COMPILES_SEARCH_AT_START = False
    against_experts()
    for seconds, is_woken in ((0, True), (600, False)):
        search.is_running = False
        wait(seconds)
        searching.keep_warm()
        assert search.is_running is is_woken


def test_the_result_the_replay_the_record_and_the_history_tell_of_it(search):
    party, search.failures = against_experts(), [helper.HelperError()]
    game, client = party.play_to_the_end().game, signed_in(party.users[0])
    note = "a Steady bot played 1 card for it"
    assert note in party.seen_by(0)["html"]["result"]
    assert note in client.get("/players/Asha/").text
    assert "as this one was late: 1" in client.get(game.get_absolute_url()).text
    record = record_of(game)
    assert record["fallback"] == [1]
    assert record_of(uploads.store(game.record(), record, party.users[0]))["fallback"] == [1]


def test_a_game_that_is_finished_at_once_says_so_and_raises_no_alarm(search):
    party = against_experts()
    with changing_table(party.id) as table:
        overdue.play_out(table)
    assert causes(party) == ["hurried"] * 2
    replay = signed_in(party.users[0]).get(party.finish().game.get_absolute_url())
    assert "to finish at once: 1" in replay.text
    assert "was late" not in replay.text + party.seen_by(0)["html"]["result"]
    assert counts.total(searching.FALLBACKS["other"]) == 0


def rated(name, search, failures):
    """While the person holds cards, the first bot has one choice and the others two each."""
    hands = ("2H 2C", "AH AC KC QC", "4H 5H 4C 5C", "6H 7H 6C 7C")
    party, search.failures = against_experts(name, hands, 0, kind_name="ranked"), failures
    Player.objects.update(is_on_the_way=False)
    ledger.rate_game_in(party.play_to_the_end().id)
    anchors = list(party.game.players.exclude(bot="").values_list("anchor", flat=True))
    return anchors, RatingChange.objects.get(user=party.users[0]).gain


def test_a_ranked_game_is_rated_by_the_bots_that_really_played(search, monkeypatch):
    expert, steady, failed = ANCHORS["expert"], ANCHORS["steady"], helper.HelperError()
    whole, most = rated("Asha", search, [])
    mixed, less = rated("Bilal", search, [failed])
    none, least = rated("Chand", search, [failed] * 100)
    assert (whole, none) == ([expert] * 3, pytest.approx([steady] * 3))
    assert mixed == pytest.approx([expert, (expert + steady) / 2, expert])
    assert most > less > least > 0
    assert rated("Dua", search, [None] * 5 + [failed] * 100) == (whole, most)
    assert Cause.FALLBACK in Game.objects.latest("id").moves.values_list("cause", flat=True)
    assert counts.total(searching.FALLBACKS["ranked"]) > 6
    monkeypatch.setitem(ANCHORS, "steady", 10)
    assert ledger.recompute() == (4, set())


def test_a_hint_is_experts_or_there_is_none(search, sent, monkeypatch):
    party = against_experts(leader=0)
    monkeypatch.setattr(background, "run_task_later", lambda _, task, *args: hints.give(*args))
    search.failures = [helper.HelperError(), *[helper.StartingError()] * 9]
    for _ in range(2):
        hints.give(party.id, party.host, 0)
    assert [(hint["text"][:18], bool(hint["card"])) for hint in said(sent, "hint")] == [
        ("The coach could no", False),
        ("The coach is getti", False),
        ("Hint: play the Two", True),
    ]


def test_a_child_that_cannot_start_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(helper, "_ROOT", tmp_path)
    (tmp_path / "games.py").write_text("raise SystemExit(1)")
    broken = helper.Helper()
    for wait in (60, 0):
        with pytest.raises(helper.HelperError, match="could not start"):
            broken.call("math:sqrt", 9, wait=wait, limit=60)


@pytest.mark.skipif(sys.platform == "win32", reason="its home is not in HOME")
def test_the_compiled_search_is_kept_in_the_first_place_that_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for name in ("NUMBA_CACHE_DIR", "HOME", "GETAWAY_DATA"):
        monkeypatch.setenv(name, str(tmp_path / "file"))
    assert keeping.folder.__wrapped__() is None
    for name, place in (("GETAWAY_DATA", "getaway-search"), ("HOME", ".cache/getaway")):
        monkeypatch.setenv(name, str(tmp_path))
        assert keeping.folder.__wrapped__().parent == tmp_path / place
