"""A weekly series: planned in one step, with one date skipped or moved."""

from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Notification
from tests.support.events import EVENT_FORM, someone
from tests.support.seasons import Term
from tournaments.clubs import membership
from tournaments.events import entries, reminders

pytestmark = pytest.mark.django_db

MARCH = date(timezone.now().year + 1, 3, 18)


def plan(term, weeks=3, start=f"{MARCH}T19:00", **values):
    values = EVENT_FORM | {"starts_at": start, "weeks": weeks} | values
    return term.client.post(f"/c/{term.club.key}/series/new/", values, follow=True)


def dates(term):
    return list(term.club.events.order_by("pk"))


def test_a_series_keeps_its_time_of_day_and_is_planned_once():
    term = Term()
    assert plan(term).redirect_chain == plan(term).redirect_chain
    assert "already has that date" in plan(term, weeks=4).text
    starts = [(e.local_start.date(), e.local_start.hour, e.starts_at.hour) for e in dates(term)]
    assert starts == [(MARCH + timedelta(weeks=n), 19, utc) for n, utc in enumerate([19, 19, 18])]
    assert {(event.round_count, event.venue) for event in dates(term)} == {(3, "cards")}


def test_a_series_names_its_limit_and_a_week_whose_time_the_clocks_skip():
    term = Term()
    assert "less than or equal to 52" in plan(term, weeks=53).text
    sunday = MARCH + timedelta(days=6 - MARCH.weekday())
    assert f"Mar {MARCH.year}: The clocks go forward" in plan(term, start=f"{sunday}T01:30").text
    assert dates(term) == []


def test_one_date_is_skipped_and_lists_show_only_the_next():
    term = Term()
    plan(term, weeks=4)
    first, second, third, fourth = dates(term)

    def listed(url):
        text = Client().get(url).text
        return [event for event in dates(term) if event.key in text]

    assert listed(term.club.get_absolute_url()) == listed("/events/") == [first]
    for _twice in range(2):
        assert term.client.post(f"/e/{first.key}/skip/").status_code == 204
    assert listed(term.club.get_absolute_url()) == [second]
    assert listed(first.series.get_absolute_url()) == [first, second, third, fourth]
    for page in ("", "manage/"):
        offered = term.client.get(f"/e/{first.key}/{page}").text
        assert f'href="{second.get_absolute_url()}">Next date in the series' in offered
    assert term.client.post(f"/e/{second.key}/copy/")["HX-Redirect"] == third.get_absolute_url()
    term.club.events.filter(pk=second.pk).update(status="running")
    assert "already started" in term.client.post(f"/e/{second.key}/skip/").text
    term.client.post(f"{first.series.get_absolute_url()}stop/")
    assert [e.status for e in dates(term)] == ["cancelled", "running", "cancelled", "cancelled"]


def test_a_moved_date_moves_alone_and_its_entrants_are_told_again():
    term, now = Term(), timezone.now()
    plan(term, start=f"{now + timedelta(minutes=5):%Y-%m-%dT%H:%M}", time_zone="UTC")
    first, *others = dates(term)
    entries.register(first.pk, someone("Asha"))
    reminders.sweep()
    later = first.starts_at + timedelta(minutes=5)
    move = {"starts_at": f"{later:%Y-%m-%dT%H:%M}", "was": int(first.starts_at.timestamp())}
    for _twice in range(2):
        assert term.client.post(f"/e/{first.key}/move/", move).status_code == 204
    stale = term.client.post(f"/e/{first.key}/move/", move | {"starts_at": f"{MARCH}T19:00"})
    assert "has just moved" in stale.text
    assert [e.starts_at for e in dates(term)] == [later, *(e.starts_at for e in others)]
    reminders.sweep()
    told = Notification.objects.order_by("pk").values_list("is_withdrawn", "stale_at")
    assert list(told) == [(True, first.starts_at), (False, later)]
    assert Client().get(f"/e/{first.key}/log/").text.count("Changed the settings") == 1


def test_a_link_only_clubs_series_stays_private():
    term = Term(joining="invitation")
    url = plan(term).redirect_chain[0][0]
    assert Client().get(f"{url}?invitation={term.club.invitation}").status_code == 200
    assert Client().get(url).status_code == 302
    membership.change_settings(term.club.pk, {"joining": "open"})
    assert Client().get(url).status_code == 302
