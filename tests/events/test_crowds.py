"""What a large event costs, and who is told first."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.news import reading
from games.sockets.turns import PRESSING, ROUTINE, Behind, Turns
from tests.support.events import Evening, someone
from tests.support.news import listener_for
from tests.support.tables import signed_in
from tournaments.events import control, field, online, progress

pytestmark = pytest.mark.django_db


def test_a_rounds_rooms_open_in_as_many_queries_as_one_table():
    def queries_to_open(players):
        evening = Evening(players, venue="online")
        evening.do(control.start)
        evening.do(control.release, evening.draft.pk)
        with CaptureQueriesContext(connection) as queries:
            online.tend_tables(evening.id)
        for table in evening.tables:
            seats = [(seat.entry.user, seat.member) for seat in table.seats.all()]
            assert seats == [(member.user, member) for member in table.room.members.all()]
        return len(queries)

    queries_to_open(4)
    assert queries_to_open(16) == queries_to_open(4)


def test_a_room_is_opened_in_its_players_languages_and_with_its_bots_present():
    evening = Evening(2, venue="online")
    evening.do(field.add_bots, "baseline", 2)
    type(evening.organiser).objects.filter(username="P01").update(language="ur")
    members = evening.start().tables[0].room.members.all()
    assert sorted((each.bot, each.language, each.online) for each in members) == [
        ("", "en", False),
        ("", "ur", False),
        *[("baseline", "en", True)] * 2,
    ]


def test_the_end_of_a_table_concerns_only_its_players_and_the_organiser():
    evening = Evening(8, venue="online", round_count=2).start().arrive()
    first, second = evening.tables
    readers = [first.seats.first().entry.user, second.seats.first().entry.user, evening.organiser]
    listeners = [*(listener_for(signed_in(user)) for user in readers), listener_for()]
    wishes = [(listener, f"event:{evening.event.key}") for listener in listeners]

    def concerned_by_the_end_of(table):
        before = reading.read(wishes).concerns
        evening.play(table)
        progress.sweep()
        after = reading.read(wishes).concerns
        return [before[wish] != after[wish] for wish in wishes]

    assert concerned_by_the_end_of(first) == [True, False, True, False]
    assert concerned_by_the_end_of(second) == [True] * 4


def test_the_standings_are_shared_but_each_reader_has_their_own_row_and_language():
    evening = Evening(4, venue="online", round_count=2).start().arrive().play_all()
    address = f"{evening.url}standings/"
    for name in ("P01", "P02"):
        page = signed_in(someone(name)).get(address).text
        assert page.count('class="own"') == 1
        assert f'<tr id="row-{evening.entry(name).pk}" class="own"' in page
    assert 'class="own"' not in Client().get(address).text
    evening.do(field.withdraw, evening.entry("P03").pk)
    assert ">withdrawn<" in Client().get(address).text
    assert ">withdrawn<" not in Client().get(address, headers={"Accept-Language": "ur"}).text


def told_each_second(crowd, seconds, *, is_busy=False):
    """The event changes all the time. `crowd` says for each page whether that concerned it."""
    turns, told = Turns(), []
    behind = {page: Behind(page, is_pressing, 0) for page, is_pressing in enumerate(crowd)}
    for now in range(1, seconds + 1):
        told.append(turns.choose(list(behind.values()), now, is_busy=is_busy))
        behind |= {page: Behind(page, False, now) for page in told[-1]}
    return told


def test_a_crowd_is_told_at_a_set_rate_and_nobody_twice_before_everyone_once():
    each_second, at_once = ROUTINE
    told = told_each_second([False] * 300, 1 + (300 - at_once) // each_second)
    assert [len(pages) for pages in told] == [at_once] + [each_second] * (len(told) - 1)
    assert sorted(page for pages in told for page in pages) == list(range(300))


def test_those_whom_it_concerns_go_first_and_only_a_few_while_the_site_is_busy():
    assert told_each_second([False] * 999 + [True], 1)[0][0] == 999
    assert [len(pages) for pages in told_each_second([True] * 1000, 2)] == list(PRESSING[::-1])
    assert told_each_second([False] * 999 + [True], 2, is_busy=True) == [[999], []]
    assert told_each_second([True] * 1000, 1, is_busy=True) == [[]]
    assert told_each_second([False] * 3, 2, is_busy=True) == [[0, 1, 2]] * 2
