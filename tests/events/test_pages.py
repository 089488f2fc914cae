"""The event form, the list of entrants, the files, and live pages."""

import csv
import html
import re
from datetime import UTC, datetime, timedelta
from io import StringIO
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from tests.support.events import EVENT_FORM, Evening
from tournaments.events import control, results
from tournaments.models import Event

pytestmark = pytest.mark.django_db
LONDON = ZoneInfo("Europe/London")
NEXT_YEAR = timezone.now().year + 1


def last_sunday(month):
    last = datetime(NEXT_YEAR, month, 31, tzinfo=LONDON)
    return last - timedelta(days=(last.weekday() + 1) % 7)


def plan(**values):
    evening = Evening(0)
    return evening.client.post(f"/c/{evening.club.key}/events/new/", EVENT_FORM | values)


def test_a_start_is_read_in_the_chosen_zone():
    plan(starts_at=f"{NEXT_YEAR}-07-01T19:00")
    assert Event.objects.last().starts_at == datetime(NEXT_YEAR, 7, 1, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"starts_at": f"{last_sunday(3):%Y-%m-%d}T01:30"}, "clocks go forward"),
        ({"starts_at": f"{last_sunday(10):%Y-%m-%d}T01:30"}, "comes twice"),
        ({"starts_at": "9999-12-31T23:59"}, "within two years"),
        ({"starts_at": "0001-01-01T00:00"}, "within two years"),
        ({"starts_at": f"{NEXT_YEAR - 2}-12-31T19:00", "starts_itself": "on"}, "has passed"),
        ({"time_zone": "../../etc"}, "valid choice"),
        ({"is_duplicate": "on"}, "Duplicate is played online"),
        ({"capacity": 1001}, "1000"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause_and_nothing_typed_is_lost(values, cause):
    page = plan(**{"starts_at": f"{NEXT_YEAR}-07-01T19:00"} | values).text
    assert cause in page
    assert 'value="Friday night"' in page


def test_next_weeks_copy_keeps_the_clock_time_across_a_clock_change():
    friday = last_sunday(3).replace(hour=19) - timedelta(days=2)
    evening = Evening(4, starts_at=friday, time_zone="Europe/London", table_size=5)
    copy = control.copy_for_next_week(evening.event, evening.organiser)
    copy.refresh_from_db()
    assert (copy.local_start.hour, copy.starts_at.hour) == (19, 18)
    assert (copy.table_size, copy.entries.count()) == (5, 0)
    file = Client().get(f"{copy.get_absolute_url()}event.ics")
    (item,) = icalendar.Calendar.from_ical(file.content).events
    assert (item.start, item["summary"]) == (copy.starts_at, "Friday")


def test_settings_after_the_start_can_add_a_round():
    evening = Evening(4, round_count=2).play_rounds(1)
    values = EVENT_FORM | {"round_count": 3, "format": "knockout"}
    assert evening.client.post(f"{evening.url}settings/", values).status_code == 302
    assert (evening.event.round_count, evening.event.format) == (3, "swiss")


def test_names_stay_text_in_spreadsheets():
    evening, names = Evening(0), ["=1+1", "@SUM(A1)", '-2;=3,"x"', "عائشہ"]
    for name in names:
        evening.add(name)
    evening.start().record(evening.tables[0], names)
    evening.do(results.penalise, evening.entry("عائشہ").pk, 2, "late")
    for file in ("standings.csv", "results.csv"):
        text = Client().get(evening.url + file).content.decode("utf-8-sig")
        rows = list(csv.DictReader(StringIO(text)))
        assert {row["Player"] for row in rows} == {"'=1+1", "'@SUM(A1)", '\'-2;=3,"x"', "عائشہ"}
        assert rows[-1].get("Points", "-2") == "-2"


def test_a_live_page_is_sent_again_only_after_a_change(django_assert_num_queries):
    evening, client = Evening(4).start(), Client()
    version = re.search(r'data-version="(\d+\.\d)"', client.get(evening.url).text)[1]
    with django_assert_num_queries(1):
        assert client.get(evening.url, headers={"X-Version": version}).status_code == 204
    evening.record_all()
    part = client.get(evening.url, headers={"X-Version": version}).text
    assert part.strip().startswith('<div id="live"')
    assert "Round 1 has finished." in part


def test_only_organisers_see_a_draft():
    evening = Evening(4).play_rounds(1)
    for path in ("rounds/2/", "rounds/2/print/"):
        assert evening.client.get(evening.url + path).status_code == 200
        assert Client().get(evening.url + path).url == evening.url


def test_the_bracket_reads_as_text():
    evening = Evening(16, format="knockout").play_rounds(1).release()
    page = Client().get(f"{evening.url}bracket/").text
    text = " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())
    assert "Round 1 Table 1 2 go through" in text
    assert "P01 to table 1" in text
    assert "P16 out" in text
    assert "Final Table 1 4 players" in text


def test_a_page_costs_the_same_queries_at_any_size(django_assert_max_num_queries):
    evening = Evening(60).play_rounds(2)
    client = evening.client
    for path in ("", "rounds/2/", "standings/", "players/", "log/", "screen/", "results.csv"):
        with django_assert_max_num_queries(36):
            assert client.get(evening.url + path).status_code == 200


def test_a_large_round_comes_in_pages_except_to_whoever_may_swap_seats():
    evening = Evening(93, table_size=3).start()
    readers = [(Client(), 1), (Client(), 2), (evening.client, 1)]
    pages = (client.get(f"{evening.url}rounds/1/?page={page}") for client, page in readers)
    assert [len(page.context["sheets"]) for page in pages] == [30, 1, 31]
