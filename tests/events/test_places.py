"""Who has a place, and that nobody gains one by staying away or by cheating."""

import csv
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.models import Sanction, SanctionKind, User
from games.errors import RefusedError
from games.moderation import sanctions
from tests.support.events import Evening, someone
from tournaments.events import cheats, control, entries, field, progress, results, seats
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def ranks(evening):
    return dict(evening.event.entries.values_list("name", "final_rank"))


def page(evening, path=""):
    return " ".join(Client().get(evening.url + path).text.split())


def result_rows(evening):
    return list(csv.reader(Client().get(f"{evening.url}results.csv").text.splitlines()[1:]))


@pytest.fixture
def moderate(django_capture_on_commit_callbacks):
    moderator = someone("Moderator")
    User.objects.filter(pk=moderator.pk).update(is_superuser=True)
    moderator.refresh_from_db()

    def act(name, *, lift=False):
        with django_capture_on_commit_callbacks(execute=True):
            if lift:
                sanctions.lift(moderator, someone(name).sanctions.first(), "A mistake")
            else:
                sanctions.give(moderator, someone(name).pk, SanctionKind.CHEAT, "Peeking", None)
        progress.sweep()

    return act


def with_accounts(players, **settings):
    evening = Evening(0, **settings)
    for seed in range(1, players + 1):
        entry = entries.register(evening.id, someone(f"P{seed:02}"))
        evening.event.entries.filter(pk=entry.pk).update(given_seed=seed)
    return evening


def test_someone_who_was_moved_missed_nothing_and_cannot_play_a_game_twice():
    evening = Evening(8, games_per_round=2).start()
    first, second = evening.record_all().tables
    evening.do(seats.seat_at, evening.entry("P01").pk, second.pk)
    with pytest.raises(RefusedError, match="moved to this table"):
        evening.do(results.undo, second.pk, 1, second.results.get().pk)
    for table in (first, second):
        evening.record(table, game=2)
    assert [row[1:3] for row in result_rows(evening) if row[4] == "P01"] == [["1", "1"], ["2", "2"]]
    assert "moved to table 2" in page(evening, "rounds/1/")
    assert "absent" not in page(evening, "rounds/1/")


@pytest.mark.parametrize("plan", [{"format": "knockout"}, {"round_count": 1, "cut": 4}])
@pytest.mark.parametrize("as_substitute", [False, True])
def test_the_next_in_line_takes_a_released_seat_and_gives_it_back(plan, as_substitute):
    evening = Evening(8, **plan).play_rounds(1)
    first, _second, third, _last = evening.names()[0]
    (final,) = evening.release().names()
    if as_substitute:
        evening.do(field.substitute, evening.entry(first).pk, third)
    else:
        evening.do(field.withdraw, evening.entry(first).pk)
    assert set(evening.names()[0]) ^ set(final) == {first, third}
    evening.do(field.bring_in, evening.entry(first).pk)
    assert evening.names() == [final]


def test_online_the_next_in_line_is_dealt_in():
    evening = Evening(8, format="knockout", venue="online").start().arrive().play_all().release()
    leaver = evening.tables[0].seats.first().entry
    entries.leave(evening.id, leaver.user)
    dealt = [player.name for player in evening.arrive().tables[0].game.players.all()]
    assert (len(dealt), leaver.name in dealt, sorted(dealt)) == (4, False, evening.names()[0])


def test_a_final_is_held_though_a_whole_table_stayed_away():
    evening = Evening(8, format="knockout", venue="online").start()
    came, absent = evening.names()
    evening.arrive(but=absent).wait_out_the_grace().play_all().release().arrive().play_all()
    places = ranks(evening)
    assert sorted(places[name] for name in came) == [1, 2, 3, 4]
    assert {places[name] for name in absent} == {None}


def test_a_knockout_that_is_finished_early_has_no_winner():
    evening = Evening(12, format="knockout").play_rounds(1)
    evening.do(control.finish)
    assert sorted(ranks(evening).values()) == [6] * 6 + [7] * 3 + [10] * 3
    assert "This event has no winner" in page(evening)


@pytest.mark.parametrize(("staying", "best"), [(4, 4), (1, 1)])
def test_an_unplayed_final_is_won_only_by_someone_who_alone_came(staying, best):
    evening = Evening(8, format="knockout", advancing=2).play_rounds(1)
    for table in evening.names():
        for name in table[2:]:
            evening.do(field.withdraw, evening.entry(name).pk)
    (final,) = evening.release().names()
    for name in final[: 4 - staying]:
        evening.do(field.withdraw, evening.entry(name).pk, leaves_table=True)
    evening.do(results.end_table, evening.tables[0].pk)
    assert min(ranks(evening).values()) == ranks(evening)[final[-1]] == best


def test_a_cancelled_event_has_no_places():
    evening = Evening(4).play_rounds(1)
    evening.do(control.cancel)
    assert "place-1" not in page(evening) + page(evening, "standings/") + page(evening, "screen/")


def test_each_game_keeps_the_name_of_whoever_played_it():
    evening = Evening(4, round_count=4).start()
    place, first = evening.entry("P01").pk, evening.tables[0]
    for name in ("Sub", "P01", "Third"):
        evening.record_all().do(field.substitute, place, name)
        evening.release()
    evening.record_all()
    order = [seat.entry_id for seat in first.seats.all()]
    evening.do(results.record, first.pk, 1, order, replaces=first.results.get().pk)
    held = [row[4] for row in result_rows(evening) if row[4] not in ("P02", "P03", "P04")]
    assert held == ["P01", "Sub", "P01", "Third"]
    assert "Third" not in page(evening, "rounds/1/") + page(evening, "rounds/2/")
    assert page(evening, "log/").count("Third") == 2
    assert "Round 2 ·" in page(evening, f"players/{evening.entry('Sub').pk}/")
    assert "Round 2 ·" not in page(evening, f"players/{place}/")


def test_a_cheat_loses_their_seat_and_gets_it_back(moderate):
    evening = with_accounts(8).play_rounds(1)
    moderate("P01")
    assert "P01" not in str(evening.names(evening.draft))
    for again in (
        lambda: evening.do(field.bring_in, evening.entry("P01").pk),
        lambda: entries.register(Evening(0).id, someone("P01")),
    ):
        with pytest.raises(RefusedError, match=r"barred|cheat"):
            again()
    moderate("P01", lift=True)
    assert "P01" in str(evening.names(evening.draft))


def test_a_cheat_loses_their_places_until_the_mark_ends(moderate):
    evening = with_accounts(4, round_count=1).play_rounds(1)
    moderate("P01")
    assert ranks(evening) == {"P01": None, "P02": 1, "P03": 2, "P04": 3}
    Sanction.objects.update(expires_at=timezone.now())
    cheats.follow_marks()
    assert ranks(evening) == {"P01": 1, "P02": 2, "P03": 3, "P04": 4}


def test_a_cheat_who_is_cleared_is_dealt_in_at_a_table_that_opened_without_them(moderate):
    evening = Evening(4, venue="online")
    evening.do(control.start)
    evening.do(control.release, evening.draft.pk)
    moderate("P01")
    moderate("P01", lift=True)
    assert evening.arrive().tables[0].game.players.filter(user=someone("P01")).exists()


def test_only_more_rounds_reopen_a_finished_event():
    evening = Evening(4, round_count=5).play_rounds(2)
    evening.do(control.finish)
    for rounds in (4, 2):
        evening.do(control.edit, {"round_count": rounds})
        assert (evening.event.status, evening.log().count("finished")) == ("finished", 1)
    evening.do(control.edit, {"round_count": 3})
    assert evening.draft.number == 3


def test_places_stored_by_an_earlier_release_are_worked_out_again():
    evening = Evening(12, format="knockout").play_rounds(1)
    evening.do(control.finish)
    right = ranks(evening)
    evening.event.entries.update(final_rank=1)
    import_module("tournaments.migrations.0013_places_again").look_again(apps, None)
    assert Event.objects.get().attend_at < timezone.now() + timedelta(seconds=1)
    progress.sweep()
    assert (ranks(evening), evening.event.attend_at) == (right, None)
