"""Ten weeks of a club of 30, run from its pages, and checked against the score slips."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from tests.events.season_by_hand import season_of
from tests.support.events import EVENT_FORM, someone
from tests.support.seasons import download
from tests.support.tables import signed_in
from tournaments.clubs import claims, membership
from tournaments.events import control, results
from tournaments.events.lock import draft_of, latest_round
from tournaments.models import Club

pytestmark = pytest.mark.django_db

REGULARS = (
    "Zoya Bilal Asha Sana Tariq Uzma Imran Harpreet Meena Farah Omar Nadia Kiran Ravi Simran "
    "Yusuf Hina Adil Priya Jaspreet Rukhsana Dev Lubna Noor Sameer Tanveer Mehwish عائشہ ਗੁਰਪ੍ਰੀਤ"
)
LATE_JOINER, ACCOUNT, BEST = "Waqas", "BilalK", 7
# Who is really meant by a name on a slip.
MEANT = {"Zoia": "Zoya", "Bilal": ACCOUNT}


class Desk:
    """The organiser's phone, and the slips that they keep: by week, round and table."""

    def __init__(self):
        self.organiser, self.rng, self.slips = someone("Organiser"), Random(1), []
        self.club = membership.found(Club(name="Lahore Club"), self.organiser)
        self.url, self.client = self.club.get_absolute_url(), signed_in(self.organiser)

    def post(self, url, client=None, **values):
        answer = (client or self.client).post(url, values)
        assert answer.status_code in (204, 302) or "HX-Redirect" in answer, answer.text
        return answer

    def line(self, name):
        return self.club.players.get(name=name, merged_into=None)

    def let_in(self, event, names):
        """Those on the club's list are ticked, and new faces are typed."""
        listed = dict(self.club.players.filter(merged_into=None).values_list("name", "pk"))
        if ticks := [f"p{listed[name]}" for name in names if name in listed]:
            self.post(f"/e/{event.key}/players/tick/", who=ticks)
        for name in (name for name in names if name not in listed):
            self.post(f"/e/{event.key}/players/add/", name=name)

    def play_round(self, event, late=None):
        control.release(event.pk, self.organiser, draft_of(event).pk)
        if late:
            self.post(f"/e/{event.key}/players/add/", name=late)
        games = []
        for table in latest_round(event).tables.all():
            seated = dict(table.seats.values_list("entry__name", "entry"))
            order = self.rng.sample(sorted(seated), len(seated))
            results.record(event.pk, self.organiser, table.pk, 1, [seated[n] for n in order])
            games.append([MEANT.get(name, name) for name in order])
        return games

    def play(self, event, late=None):
        self.post(f"/e/{event.key}/start/")
        self.slips.append([self.play_round(event, late), self.play_round(event)])

    def turn_upside_down(self, event, slips):
        """The first table's slip of round 1 was copied from the wrong end."""
        table = event.rounds.get(number=1).tables.first()
        ids = {MEANT.get(entry.name, entry.name): entry.pk for entry in event.entries.all()}
        slips[0][0].reverse()
        self.post(
            f"/e/{event.key}/tables/{table.pk}/games/1/record/",
            order=[ids[name] for name in slips[0][0]],
            replaces=table.results.get().pk,
        )


def from_the_page(url):
    table = {}
    body = Client().get(url).text.split("<tbody>")[1]
    for row in re.findall(r"<tr.*?</tr>", body, re.DOTALL):
        cells = map(strip_tags, re.findall(r"<t[dh].*?</t[dh]>", row))
        place, name, points, wins, came, *weeks = cells
        earned = [float(n[0]) if (n := re.search(r"[\d.]+", cell)) else None for cell in weeks]
        dropped = [week for week, cell in enumerate(weeks) if "dropped" in cell]
        assert int(came) == len(weeks) - earned.count(None)
        table[name] = (int(place), float(points), int(wins), earned, dropped)
    return table


def from_the_download(url):
    headings, *rows = download(f"{url}table.csv")
    return {
        name: (
            *(place, points, wins),
            [None if cell == "" else cell for cell in weeks],
            [headings[5:].index(title) for title in dropped.split("; ") if title],
        )
        for place, name, points, wins, _came, *weeks, dropped in rows
    }


def test_a_ten_week_term():
    desk, today = Desk(), timezone.localdate()
    first = today - timedelta(weeks=11)
    weekly = {"starts_at": f"{first}T19:00", "weeks": 11, "round_count": 2}
    desk.post(f"{desk.url}series/new/", **EVENT_FORM | weekly)
    term = {"first_day": first, "last_day": today, "scheme": "steps", "best": BEST}
    season = desk.post(f"{desk.url}seasons/new/", name="Autumn term", **term).url
    evenings = list(desk.club.events.order_by("starts_at"))
    desk.post(f"/e/{evenings.pop(5).key}/skip/")

    bilal = signed_in(someone(ACCOUNT))
    for week, event in enumerate(evenings, 1):
        others = REGULARS.split()[2:] + [LATE_JOINER] * (week > 4)
        came = desk.rng.sample(others, len(others) - desk.rng.randint(2, 7))
        desk.let_in(event, [*came, "Zoia" if week in (2, 3) else "Zoya", *["Bilal"] * (week < 7)])
        if week >= 7:
            desk.post(f"/e/{event.key}/enter/", bilal)
        desk.play(event, late=LATE_JOINER if week == 4 else None)
        if week == 5:
            assert {"Zoia", "Zoya"} <= from_the_download(season).keys()
            desk.post(f"{desk.line('Zoia').get_absolute_url()}merge/", into=desk.line("Zoya").pk)
        if week == 6:
            desk.post(f"{desk.line('Bilal').get_absolute_url()}link/")
            desk.post(f"{desk.url}claim/{claims.secret_of(desk.line('Bilal'))}/take/", bilal)

    before = season_of(desk.slips, BEST)
    assert from_the_download(season) == before
    desk.turn_upside_down(evenings[1], desk.slips[1])
    expected = season_of(desk.slips, BEST)
    assert expected != before
    assert from_the_page(season) == from_the_page(f"{season}print/") == expected
    assert from_the_download(season) == expected
    assert len(expected) == 30
    assert None not in expected["Zoya"][3] + expected[ACCOUNT][3]
    assert [points is None for points in expected[LATE_JOINER][3][:4]] == [True] * 3 + [False]

    top = {name: row[0] for name, row in expected.items() if row[0] <= 8}
    final = {"name": "Final", "venue": "cards", "format": "knockout", "places": len(top)}
    desk.post(f"{season}final/", starts_at=f"{today}T19:00", **final)
    assert dict(desk.club.events.get(name="Final").entries.values_list("name", "given_seed")) == top
