"""Faults that organisers report in other tools."""

from functools import partial

import pytest

from games.errors import RefusedError
from tests.support.events import Evening
from tests.support.races import at_once
from tournaments.events import control, entries, field, online, progress, results, seats, tally
from tournaments.models import Result

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("format_", ["league", "swiss", "knockout"])
def test_someone_withdrawn_has_no_seat_in_a_round_already_drawn_and_keeps_their_results(format_):
    evening = Evening(16, format=format_).play_rounds(1)
    assert any("P01" in table for table in evening.names(evening.draft))
    evening.do(field.withdraw, evening.entry("P01").pk)
    assert not any("P01" in table for table in evening.release().names())
    evening.record_all()
    assert evening.entry("P01").pk in [placing.entrant for placing in evening.book.placings]
    assert '"P01",1,"got away"' in evening.client.get(f"{evening.url}results.csv").text
    if format_ != "knockout":
        assert evening.scores()["P01"] == 10


@pytest.mark.parametrize("format_", ["league", "swiss"])
def test_a_player_added_after_round_three_plays_round_four(format_):
    evening = Evening(16, format=format_, round_count=4).play_rounds(3)
    evening.add("Late")
    assert sorted(map(len, evening.release().names())) == [4, 4, 4, 5]
    evening.record_all()
    assert (evening.event.status, evening.scores()["Late"]) == ("finished", 10)


@pytest.mark.parametrize(("scoring", "worst"), [("points", 0), ("losses", 1)])
def test_leaving_and_rejoining_earns_what_losing_would(scoring, worst):
    evening = Evening(9, scoring=scoring).play_rounds(1)
    before, entry = evening.scores()["P01"], evening.entry("P01")
    evening.do(field.withdraw, entry.pk)
    evening.release().record_all()
    evening.do(field.bring_in, entry.pk)
    assert evening.scores()["P01"] == before + worst
    assert evening.event.entries.count() == 9


def test_entering_again_online_sheds_no_loss_and_no_penalty():
    evening = Evening(4, venue="online").start().arrive().play_all()
    entry = evening.entry("P01")
    evening.do(results.penalise, entry.pk, 3, "slow play")
    before = evening.scores()
    entries.leave(evening.id, entry.user)
    assert entries.register(evening.id, entry.user) == entry
    assert evening.scores() == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("break_seconds", [0, 20])
def test_the_last_two_results_together_make_one_next_round(break_seconds):
    evening = Evening(8, round_count=4, break_seconds=break_seconds)
    evening.do(control.start)
    for number in (1, 2, 3):
        if evening.draft:
            evening.release()
        calls = [partial(evening.record, table) for table in evening.tables]
        assert at_once(*calls, progress.sweep, progress.sweep) == []
        assert evening.event.rounds.count() == number + 1
        assert sorted(map(len, evening.names(evening.event.rounds.last()))) == [4, 4]


@pytest.mark.django_db(transaction=True)
def test_of_two_organisers_entering_one_result_the_second_is_told():
    evening = Evening(8).start()
    table = evening.tables[0]
    calls = [
        partial(evening.do, results.record, table.pk, 1, [seat.entry_id])
        for seat in table.seats.all()[:2]
    ]
    (refusal,) = at_once(*calls)
    assert "changed while you were looking" in refusal
    assert table.results.count() == 1


@pytest.mark.parametrize("released", [False, True])
def test_correcting_a_knockout_result_advances_one_player_not_both(released):
    evening = Evening(8, format="knockout").play_rounds(1)
    table, (first, second, third, last) = evening.tables[0], evening.names()[0]
    if released:
        evening.release()
    evening.record(table, [first, third, second, last])
    (final,) = evening.names(evening.event.rounds.last())
    assert (len(final), third in final, second in final) == (4, True, False)


def test_a_correction_after_later_games_says_what_to_undo_first():
    evening = Evening(8, format="knockout").play_rounds(1)
    table, order = evening.tables[0], evening.names()[0]
    evening.release().record_all()
    with pytest.raises(RefusedError, match=r"play in Final at table 1\. First undo the results"):
        evening.record(table, order[::-1])
    assert "corrected" not in evening.log()

    evening.record(table, [order[1], order[0], *order[2:]])
    final = evening.tables[0]
    evening.do(results.undo, final.pk, 1, final.results.get().pk)
    evening.record(table, order[::-1])
    assert set(order[2:]) < set(evening.names()[0])
    assert evening.record_all().event.status == "finished"


def test_a_correction_two_rounds_back_names_the_rounds_to_take_back():
    evening = Evening(16, format="knockout").play_rounds(1)
    table, order = evening.tables[0], evening.names()[0]
    evening.release().record_all().release()
    with pytest.raises(RefusedError, match="take back every round from Final down to Round 2"):
        evening.record(table, order[::-1])


def test_a_correction_before_the_cut_changes_who_made_it():
    evening = Evening(8, round_count=1, cut=4).play_rounds(1)
    table, order = evening.tables[0], evening.names()[0]
    evening.release().record(table, order[::-1])
    assert set(order) & set(evening.names()[0]) == set(order[2:])


@pytest.mark.parametrize(
    ("module", "step"), [(tally, "write_result"), (online, "store"), (progress, "advance")]
)
def test_a_result_reaches_the_standings_though_a_worker_dies(monkeypatch, module, step):
    evening = Evening(4, venue="online", round_count=1).start().arrive()
    evening.play(evening.tables[0])

    def die(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(module, step, die)
        with pytest.raises(SystemExit):
            progress.sweep()
    progress.sweep()
    progress.sweep()
    assert Result.objects.count() == 1
    assert sorted(evening.scores().values()) == [0, 3.33, 6.67, 10]
    assert evening.event.status == "finished"


def test_a_table_left_with_two_is_refilled_or_ended():
    evening = Evening(7).start()
    table = next(table for table in evening.tables if table.seats.count() == 3)
    other = next(each for each in evening.tables if each != table)
    evening.do(field.withdraw, table.seats.first().entry_id, leaves_table=True)
    assert "A game needs three" in evening.client.get(evening.url).text
    with pytest.raises(RefusedError, match="needs three"):
        evening.record(table)
    evening.do(seats.seat_at, other.seats.first().entry_id, table.pk)
    assert sorted(map(len, evening.record_all().names(evening.draft))) == [3, 3]

    table = evening.release().tables[0]
    gone, stays, _ = table.seats.all()
    before = evening.scores()
    evening.do(field.withdraw, gone.entry_id, leaves_table=True)
    evening.do(results.end_table, table.pk)
    assert evening.scores()[stays.entry.name] == before[stays.entry.name] + 5
    assert evening.scores()[gone.entry.name] == before[gone.entry.name]


def test_online_a_table_left_with_two_plays_on_with_a_stand_in():
    evening = Evening(3, venue="online").start().arrive(but=["P03"]).wait_out_the_grace()
    assert [p.name for p in evening.tables[0].game.players.all() if p.bot] == ["Stand-in"]
    assert set(evening.play_all().scores()) == {"P01", "P02", "P03"}


def test_an_event_left_with_two_waits_for_its_organiser():
    evening = Evening(3).play_rounds(1)
    evening.do(field.withdraw, evening.entry("P03").pk)
    assert (evening.draft, evening.event.status) == (None, "running")
    assert "Fewer than three players are left" in evening.client.get(evening.url).text
    evening.add("Late")
    assert evening.names(evening.draft) == [["Late", "P01", "P02"]]


def test_an_event_that_runs_itself_finishes_when_left_with_two():
    evening = Evening(3, venue="online", break_seconds=20)
    evening.do(control.start)
    progress.sweep()
    evening.arrive(but=["P03"]).wait_out_the_grace().play_all()
    assert (evening.event.status, evening.log()[-1]) == ("finished", "too_few")
    assert (evening.entry("P01").final_rank > 0, evening.entry("P03").final_rank) == (True, None)
