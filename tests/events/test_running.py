"""Registration, and the organiser's tools."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.errors import RefusedError
from games.models import Rating
from tests.support.events import Evening, someone
from tests.support.pages import without_tokens
from tests.support.races import at_once
from tests.support.seating import meetings
from tournaments.events import control, entries, field, progress, results, seats
from tournaments.models import Event, Penalty

pytestmark = pytest.mark.django_db


def statuses(evening):
    return dict(evening.event.entries.values_list("name", "status"))


def test_the_waiting_list_moves_up_in_order():
    evening = Evening(0, capacity=3)
    for name in "ABCDE":
        entries.register(evening.id, someone(name))
    entries.leave(evening.id, someone("B"))
    assert statuses(evening) == {"A": "in", "B": "out", "C": "in", "D": "in", "E": "waiting"}
    entries.register(evening.id, someone("B"))
    evening.do(control.edit, {"capacity": 4})
    assert (statuses(evening)["E"], statuses(evening)["B"]) == ("in", "waiting")


@pytest.mark.django_db(transaction=True)
def test_a_rush_for_the_last_place_fills_it_once():
    evening = Evening(2, capacity=3)
    at_once(*[partial(entries.register, evening.id, someone(name)) for name in "ABCD"])
    assert sorted(statuses(evening).values()) == ["in"] * 3 + ["waiting"] * 3


def test_those_not_checked_in_give_way_to_the_waiting_list():
    tomorrow = timezone.now() + timedelta(days=1)
    evening = Evening(0, capacity=3, needs_check_in=True, starts_at=tomorrow)
    for name in "ABCD":
        entries.register(evening.id, someone(name))
    with pytest.raises(RefusedError, match="from an hour before"):
        entries.check_in(evening.id, someone("A"))
    evening.do(control.edit, {"starts_at": timezone.now()})
    with pytest.raises(RefusedError, match="three players who have checked in"):
        evening.do(control.start)
    for name in "ACD":
        entries.check_in(evening.id, someone(name))
    assert evening.start().names() == [["A", "C", "D"]]


@pytest.mark.parametrize(("players", "status"), [(3, "running"), (2, "open")])
def test_an_event_starts_on_schedule_if_it_has_three(players, status):
    evening = Evening(players, starts_itself=True, starts_at=timezone.now() + timedelta(hours=1))
    progress.sweep()
    assert evening.event.status == "open"
    Event.objects.update(starts_at=timezone.now(), attend_at=timezone.now())
    progress.sweep()
    assert evening.event.status == status
    assert evening.log()[-1] == ("released" if players == 3 else "not_started")


def test_a_league_of_sixteen_meets_everyone_once():
    evening = Evening(16, format="league", round_count=5).play_rounds(5)
    met = meetings([each.seating for each in evening.book.rounds])
    assert (len(met), max(met.values()), evening.event.status) == (120, 1, "finished")


def test_swiss_seats_the_winners_together():
    evening = Evening(16).play_rounds(1)
    assert evening.names(evening.draft)[0] == ["P01", "P02", "P03", "P04"]


def test_a_knockout_in_which_only_the_bhaabi_goes_out():
    evening = Evening(8, format="knockout", advancing=0).start()
    for table, names in zip(evening.tables, evening.names(), strict=True):
        evening.record(table, names[-1:])
    assert sorted(map(len, evening.release().names())) == [3, 3]
    evening.record_all().release()
    with pytest.raises(RefusedError, match="whole finishing order"):
        evening.record(evening.tables[0], ["P01"])
    assert evening.record_all().entry("P01").final_rank == 1


def test_a_swap_is_kept_and_a_stale_preview_is_not_released():
    evening = Evening(8)
    evening.do(control.start)
    draft, before = evening.draft, evening.names(evening.draft)
    a, b = (table.seats.first() for table in draft.tables.all())
    evening.do(seats.swap, [a.pk, b.pk])
    assert b.entry.name in evening.names(draft)[0] != before[0]
    evening.add("Late")
    with pytest.raises(RefusedError, match="drawn again"):
        evening.do(control.release, draft.pk)


def test_a_substitute_takes_the_seat_and_the_score():
    evening = Evening(4).play_rounds(1).release()
    evening.do(field.substitute, evening.entry("P01").pk, "Sub")
    assert (evening.names(), evening.scores()["Sub"]) == ([["P02", "P03", "P04", "Sub"]], 10)
    assert "Put in Sub as a substitute for P01." in evening.client.get(f"{evening.url}log/").text


@pytest.mark.parametrize(("scoring", "clean", "fined"), [("points", 10, 7), ("losses", 0, 3)])
def test_a_penalty_counts_until_it_is_lifted(scoring, clean, fined):
    evening = Evening(4, scoring=scoring).play_rounds(1)
    evening.do(results.penalise, evening.entry("P01").pk, 3, "peeking")
    assert evening.scores()["P01"] == fined
    evening.do(results.pardon, Penalty.objects.get().pk)
    assert evening.scores()["P01"] == clean


def test_a_pause_holds_back_the_next_round():
    evening = Evening(4, break_seconds=20)
    evening.do(control.start)
    evening.do(control.set_paused, paused=True)
    evening.record_all()
    progress.sweep()
    assert evening.draft.number == 2
    evening.do(control.set_paused, paused=False)
    assert (evening.draft, evening.tables[0].round.number) == (None, 2)


def test_undoing_the_last_result_reopens_a_finished_event():
    evening = Evening(4, round_count=1).play_rounds(1)
    table = evening.tables[0]
    evening.do(results.undo, table.pk, 1, table.results.get().pk)
    assert (evening.event.status, evening.entry("P01").final_rank) == ("running", None)
    evening.record(table, ["P04", "P03", "P02", "P01"])
    assert (evening.event.status, evening.entry("P01").final_rank) == ("finished", 4)


def test_a_round_taken_back_is_drawn_again_and_its_results_stay_in_the_log():
    evening = Evening(4).play_rounds(2)
    evening.do(control.take_back_round, evening.tables[0].round_id)
    assert (evening.draft.number, evening.scores()["P01"]) == (2, 10)
    log = " ".join(evening.client.get(f"{evening.url}log/").text.split())
    assert "It was 1st P01, 2nd P02, 3rd P03, 4th P04." in log


def test_a_cancelled_event_takes_no_more_changes():
    evening = Evening(4).start()
    evening.do(control.cancel)
    with pytest.raises(RefusedError, match="cancelled"):
        evening.record_all()


def test_only_an_organiser_may_act():
    evening = Evening(4)
    with pytest.raises(RefusedError, match="organisers"):
        control.start(evening.id, someone("Stranger"))


def test_a_deleted_account_leaves_its_results_and_no_name(sent):
    evening = Evening(4, venue="online").start().arrive().play_all()
    before = sorted(evening.scores().values())
    delete_account(someone("P01"))
    progress.sweep()
    assert sorted(evening.scores().values()) == before
    assert evening.names(evening.draft) == [["P02", "P03", "P04"]]
    for page in ("", "log/", "standings/", "players/", "results.csv"):
        assert "P01" not in without_tokens(evening.client.get(evening.url + page).text)


def test_a_loss_at_the_chosen_size_is_one_whatever_happens_at_other_tables():
    evening = Evening(8, scoring="losses").start()
    first, second = evening.tables
    evening.record(first)
    evening.do(seats.seat_at, evening.add("Late").pk, second.pk)
    scores = evening.record_all().scores()
    assert [scores[names[-1]] for names in evening.names()] == [1, 1.25]


def test_someone_can_change_tables_between_games_and_misses_nothing():
    evening = Evening(8, games_per_round=2).start()
    first, second = evening.tables
    evening.record(first)
    with pytest.raises(RefusedError, match="not played the same games"):
        evening.do(seats.seat_at, evening.entry("P01").pk, second.pk)
    evening.record(second)
    evening.do(seats.seat_at, evening.entry("P01").pk, second.pk)
    for table in (first, second):
        evening.record(table, game=2)
        assert evening.book.standings[0].values[1] == 0
    assert evening.scores()["P01"] == 20


def test_the_last_two_at_a_knockout_table_settle_it():
    evening = Evening(4, format="knockout").start()
    for name in ("P02", "P03"):
        evening.do(field.withdraw, evening.entry(name).pk, leaves_table=True)
    evening.record(evening.tables[0], ["P04", "P01"])
    assert evening.entry("P04").final_rank == 1


def test_a_correction_does_not_pass_over_someone_who_withdrew():
    evening = Evening(8, format="knockout").play_rounds(1)
    table, order = evening.tables[0], evening.names()[0]
    evening.release().do(field.withdraw, evening.entry(order[-1]).pk)
    with pytest.raises(RefusedError, match="Bring them back in first"):
        evening.record(table, order[::-1])
    evening.do(field.bring_in, evening.entry(order[-1]).pk)
    evening.record(table, order[::-1])
    assert order[-1] in evening.names()[0]


def test_a_player_can_take_their_place_back_from_a_substitute():
    evening = Evening(4).play_rounds(1).release()
    place = evening.entry("P01").pk
    evening.do(field.withdraw, place, leaves_table=True)
    evening.do(field.substitute, place, "Sub")
    with pytest.raises(RefusedError, match="P02 has already had a place"):
        evening.do(field.substitute, place, "P02")
    evening.do(field.substitute, place, "p01")
    assert evening.record_all().scores()["P01"] == 20
    assert evening.log().count("substituted") == 2


def test_a_late_arrival_can_join_the_last_round_before_a_cut():
    evening = Evening(7, round_count=1, cut=4).start()
    evening.do(seats.seat_at, evening.add("Late").pk, evening.tables[0].pk)
    assert "Late" in evening.record_all().release().names()[0]


def test_a_finished_event_can_be_given_one_more_round():
    evening = Evening(4, round_count=1).play_rounds(1)
    evening.do(control.edit, {"round_count": 2})
    assert evening.release().record_all().scores()["P01"] == 20


def test_an_organiser_cannot_enter_a_stranger_online():
    someone("Stranger")
    with pytest.raises(RefusedError, match="No member of the club"):
        Evening(0, venue="online").do(field.add_player, "Stranger")


@pytest.mark.parametrize("seeding", ["rating", "random"])
def test_seeding_follows_ratings_only_when_asked(seeding):
    evening = Evening(16, venue="online", format="knockout", seeding=seeding)
    evening.event.entries.update(given_seed=None)
    entered = list(evening.event.entries.all())
    for points, entry in enumerate(entered, 1400):
        Rating.objects.create(user=entry.user, points=points)
    evening.do(control.start)
    assert (list(evening.event.entries.order_by("-seed")) == entered) == (seeding == "rating")
