"""Named seasons, their tables and finals, and the club's announcements."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.errors import RefusedError
from tests.support.events import someone
from tests.support.seasons import FIRST, Term, download
from tests.support.tables import signed_in
from tournaments.clubs import membership
from tournaments.events import control, entries
from tournaments.models import Event

pytestmark = pytest.mark.django_db

SEASON = {"name": "Spring", "first_day": "2026-01-01", "last_day": "2026-04-01", "scheme": "top"}


def test_a_season_is_planned_changed_and_deleted():
    term = Term()
    new = f"/c/{term.club.key}/seasons/new/"
    for wrong, cause in [
        ({"last_day": "2025-12-31"}, "cannot be before the first"),
        ({"last_day": "2029-01-01"}, "<p>A season lasts up to two years"),
        ({"first_day": "0001-01-01"}, "from 2000 to 2100"),
        ({"best": 0}, "greater than or equal to 1"),
        ({"name": "autumn"}, "already has a season called"),
    ]:
        assert cause in term.client.post(new, SEASON | wrong, follow=True).text
    url = term.client.post(new, SEASON).url
    assert "The first six get" in Client().get(url).text
    term.client.post(f"{url}settings/", SEASON | {"scheme": "beaten", "best": 3})
    assert "best 3 evenings count" in Client().get(url).text
    term.client.post(f"{url}delete/")
    assert Client().get(url).status_code == 404
    assert "has been deleted" in term.client.post(f"{url}events/choose/", {"in": 1}).text


def test_events_count_by_their_own_date_unless_put_in_or_left_out():
    term = Term(scheme="beaten")
    eve = datetime(2025, 9, 4, 20, tzinfo=UTC)
    term.evening(0, "ABC", starts_at=eve, time_zone="Asia/Karachi")
    early, inside = term.evening(0, "CBA", starts_at=eve), term.evening(1, "BAD")
    assert term.points() == {"A": 5, "B": 5, "C": 1, "D": 1}
    choose = f"{term.url}events/choose/"
    for _twice in range(2):
        term.client.post(choose, {"in": early.pk})
        term.client.post(choose, {"out": inside.pk})
    assert term.points() == {"A": 4, "B": 4, "C": 4}
    assert term.client.get(f"{term.url}events/").text.count("Put it in") == 1
    assert (
        "not one of this club" in term.client.post(choose, {"in": Term().evening(0, "A").pk}).text
    )


def test_the_calendar_year_keeps_its_address_and_the_tab_leads_to_the_season_under_way():
    term = Term(scheme="top", best=1)
    term.evening(0, {"A": 1, "B": 1, "C": 3})
    term.evening(1, "CAB")
    term.evening(30, "BAC")
    club = term.club.get_absolute_url()
    rows = download(f"{club}season/table.csv?year=2025")[1:]
    assert [row[1:3] for row in rows] == [["A", 155], ["B", 110], ["C", 110]]
    assert Client().get(f"{club}season/").context["visit"].year == 2026
    for last_day, leads_to in [("2025-12-01", f"{club}season/"), ("2099-01-01", term.url)]:
        term.club.seasons.update(last_day=last_day)
        assert Client().get(f"{club}seasons/").url == leads_to


def test_dropped_evenings_are_shown_and_names_stay_text():
    term = Term(best=1)
    term.evening(0, ["=1+1", "<b>", "007"], name="@night")
    term.evening(1, ["<b>", "=1+1", "Zoya"])
    first, second = "2025-09-05 @night", "2025-09-12 Friday"
    rows = download(f"{term.url}table.csv")
    assert rows[0] == ["Place", "Player", "Points", "Wins", "Events", first, second, "Dropped"]
    assert {row[1]: [row[0], *row[2:]] for row in rows[1:]} == {
        "'=1+1": [1, 100, 1, 2, 100, 55, second],
        "<b>": [1, 100, 1, 2, 55, 100, first],
        "007": [3, 10, 0, 1, 10, "", ""],
        "Zoya": [3, 10, 0, 1, "", 10, ""],
    }
    for page in ("", "print/"):
        text = Client().get(term.url + page).text
        assert text.count('<s>(55)</s><span class="sr"> dropped') == 2
        assert "<bdi>&lt;b&gt;</bdi>" in text


def test_a_table_costs_the_same_queries_at_any_size():
    term, names = Term(best=6), [f"P{number}" for number in range(30)]

    def queries():
        with CaptureQueriesContext(connection) as made:
            for page in ("", "print/", "table.csv"):
                for url in (term.url, f"/c/{term.club.key}/season/"):
                    assert term.client.get(url + page).status_code == 200
        return len([query for query in made if "tournaments_" in query["sql"]])

    term.evening(0, names[:3])
    few = queries()
    for week in range(1, 15):
        term.evening(week, names)
    assert queries() == few
    assert Client().get(f"{term.url}print/").text.count("<table") == 2


def test_a_link_only_clubs_season_stays_private_after_it_is_listed():
    term = Term(joining="invitation")
    term.evening(0, ["Zoya", "B", "C"])
    invitation, club = f"?invitation={term.club.invitation}", term.club.get_absolute_url()
    pages = [
        url + page for url in (term.url, f"{club}season/") for page in ("", "print/", "table.csv")
    ]
    assert {Client().get(url).status_code for url in pages} == {302}
    assert all("Zoya" in Client().get(url + invitation).text for url in pages)
    assert f"{term.url}table.csv{invitation}" in Client().get(term.url + invitation).text
    membership.change_settings(term.club.pk, {"joining": "open"})
    assert not any(w in Client().get(url).text for url in pages for w in ("Zoya", "Autumn"))
    later = term.client.post(f"{club}seasons/new/", SEASON | {"first_day": "2025-01-01"}).url
    outside, inside = Client().get(later).text, term.client.get(later).text
    assert ("Zoya" in outside, "leaves out events" in outside) == (False, True)
    assert ("Zoya" in inside, "leaves out events" in inside) == (True, False)


def seed(term, **values):
    start = f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T19:00"
    usual = {"name": "Final", "starts_at": start, "venue": "cards", "format": "knockout"}
    return term.client.post(f"{term.url}final/", usual | values, follow=True)


def finalists():
    return list(Event.objects.get(final_of__isnull=False).entries.values_list("name", "given_seed"))


def test_a_final_is_seeded_in_order_asks_about_a_tie_and_does_not_count():
    term = Term(last_day="2099-01-01")
    term.evening(0, {"Zoya": 1, "Bilal": 2, "C": 3, "D": 3, "E": 3, "F": 6})
    before, line = term.points(), {each.name: each.pk for each in term.club.players.all()}
    assert "only 6 players" in seed(term, places=7).text
    assert "cannot play online" in seed(term, places=5, venue="online").text
    for chosen in ([], [line["E"]], [line["E"], line["F"]]):
        asked = seed(term, places=4, chosen=chosen).text
        assert "3 players are tied in place 3, with room for 2" in asked
        assert asked.count('name="chosen"') == 3
    assert term.club.events.count() == 1
    seed(term, places=4, chosen=[line["C"], line["E"]])
    assert finalists() == [("Zoya", 1), ("Bilal", 2), ("C", 3), ("E", 3)]
    assert "already has a final" in seed(term, places=5).text
    final = Event.objects.get(name="Final")
    with pytest.raises(RefusedError, match="come from the season"):
        entries.register(final.pk, someone("Stranger"))
    assert "own season" in term.client.post(f"{term.url}events/choose/", {"in": final.pk}).text
    control.start(final.pk, term.organiser)
    assert [entry.name for entry in final.entries.order_by("seed")][:2] == ["Zoya", "Bilal"]
    final.entries.update(final_rank=1)
    term.club.events.update(status="finished")
    assert term.points() == before


def test_a_final_is_offered_for_the_week_after_the_last_planned_evening():
    term = Term(last_day="2099-01-01")
    term.evening(0, "ABC")
    last = term.evening((timezone.now() - FIRST).days // 7 + 5, "", status="open")
    offered = term.client.get(f"{term.url}final/").text
    assert f'value="{last.local_start + timedelta(weeks=1):%Y-%m-%dT%H:%M}"' in offered


def test_an_outdated_final_is_pointed_out_and_can_be_seeded_again_without_the_banned():
    term = Term()
    membership.join(term.club.pk, someone("Asha"))
    term.evening(0, ["Asha", "B", "C", "D"])
    seed(term, places=3)
    assert "has changed since" not in term.client.get(term.url).text
    term.evening(1, ["D", "Asha", "B"])
    assert "has changed since" in term.client.get(term.url).text
    control.cancel(Event.objects.get(name="Final").pk, term.organiser)
    term.club.memberships.filter(role="member").update(role="banned")
    assert "Passed over" in term.client.get(f"{term.url}final/").text
    seed(term, places=3)
    assert finalists() == [("D", 2), ("B", 3), ("C", 4)]


def test_every_announcement_can_be_read_and_deleted_by_those_who_may():
    term = Term(joining="invitation")
    club, every = term.club, f"/c/{term.club.key}/announcements/all/"
    posted = [club.announcements.create(author=term.organiser, text=f"No {n}!") for n in range(25)]
    assert every in term.client.get(club.get_absolute_url()).text
    pages = "".join(term.client.get(every, {"page": page}).text for page in (1, 2))
    assert all(each.text in pages and f"/{each.pk}/delete/" in pages for each in posted)
    term.client.post(f"/c/{club.key}/announcements/{posted[0].pk}/delete/")
    assert "No 0!" not in term.client.get(every, {"page": 2}).text
    membership.change_settings(club.pk, {"joining": "open"})
    membership.join(club.pk, someone("Newcomer"))
    assert "None yet" in signed_in(someone("Newcomer")).get(every).text
