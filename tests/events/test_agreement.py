"""Over random evenings, every page and file says the same, and nobody gains by staying away.

Set EVENINGS to a range of seeds, such as 100-500, to try more.
"""

import csv
import os
import re
from collections import Counter, defaultdict

import pytest
from django.test import Client

from accounts.models import SanctionKind
from tests.support.random_evenings import RandomEvening

pytestmark = pytest.mark.django_db

FIRST, LAST = map(int, os.environ.get("EVENINGS", "0-5").split("-"))
NAME = r"(?:Player|Guest)\d+x\d\d"


@pytest.mark.parametrize("seed", range(FIRST, LAST))
def test_every_page_and_file_agrees(seed):
    evening = RandomEvening(seed)
    look_at = evening.rng.randint(4, 16)
    for step, _ in enumerate(evening.steps()):
        if step == look_at:
            Reader(evening).check()
    Reader(evening).check()


class Reader:
    """Knows only what a visitor is shown, and the evening's own note of who played."""

    def __init__(self, evening):
        self.evening, self.event, self.client = evening, evening.event, Client()
        self.entries = {entry.name: entry for entry in self.event.entries.all()}
        # The name under which each person's games are scored.
        self.heir = {name: (e.replaced_in or e).name for name, e in self.entries.items()}
        self.rounds = {r.number: r for r in self.event.rounds.exclude(released_at=None)}
        self.standings, self.results = self.file("standings"), self.file("results")
        self.places = {row["Player"]: int(row["Place"]) for row in self.standings if row["Place"]}
        self.games = defaultdict(list)
        for row in self.results:
            if row["Result"] != "missed":
                self.games[int(row["Round"]), int(row["Table"]), int(row["Game"])].append(row)
        self.sealed = {
            number
            for number, each in self.rounds.items()
            if each.deals and not each.finished_at and not self.event.is_over
        }

    def page(self, path):
        response = self.client.get(self.evening.url + path)
        assert response.status_code == 200
        return " ".join(response.content.decode("utf-8-sig").split())

    def file(self, name):
        text = self.client.get(f"{self.evening.url}{name}.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    def check(self):
        self.check_games()
        self.check_scores()
        self.check_round_pages()
        self.check_who_has_a_place()
        self.check_places_everywhere()
        self.check_knockout()

    def check_games(self):
        listed = {
            key: {row["Player"] for row in rows} - {"Stand-in"}
            for key, rows in self.games.items()
            if rows[0]["Result"] != "not played"
        }
        played = {key: who for key, who in self.evening.played.items() if key[0] not in self.sealed}
        assert listed == played
        people = (row for row in self.results if row["Player"] != "Stand-in")
        times = Counter((row["Round"], row["Game"], self.heir[row["Player"]]) for row in people)
        assert set(times.values()) <= {1}

    def check_scores(self):
        """The standings, worked out again from the other download."""
        if self.event.format == "knockout":
            return
        totals, usual = defaultdict(Counter), self.event.table_size
        for row in self.results:
            round_ = self.rounds[int(row["Round"])]
            if round_.is_knockout or (round_.deals and not round_.finished_at):
                continue
            own = totals[self.heir.get(row["Player"])]
            if row["Result"] == "missed":
                sizes = [len(rows) for key, rows in self.games.items() if key[0] == round_.number]
                own["Losses"] += max([usual, *sizes]) / usual
            elif row["Result"] == "not played":
                own.update(Points=5, Losses=1 / usual)
            else:
                size = len(self.games[round_.number, int(row["Table"]), int(row["Game"])])
                own["Points"] += 10 * (size - float(row["Place"] or size / 2)) / (size - 1)
                own.update(Games=1, Losses=(row["Result"] == "lost") * size / usual)
        for row in self.standings:
            own = totals[row["Player"]]
            if not self.event.is_duplicate and self.event.scoring == "points":
                own["Points"] -= int(row["Penalty"])
            elif not self.event.is_duplicate:
                own["Losses"] += int(row["Penalty"])
            for column in ("Points", "Losses", "Games"):
                assert float(row[column]) == pytest.approx(own[column], abs=0.011), (row, column)

    def check_round_pages(self):
        for number in set(self.rounds) - self.sealed:
            page = self.page(f"rounds/{number}/")
            rows = [row for row in self.results if int(row["Round"]) == number]
            shown = re.findall(rf"(\d)\w\w \W*({NAME})", page)
            whole = [
                g for k, g in self.games.items() if k[0] == number and all(r["Place"] for r in g)
            ]
            people = [row for game in whole for row in game if row["Player"] != "Stand-in"]
            assert sorted(shown) == sorted((row["Place"], row["Player"]) for row in people)
            missed = {self.heir[row["Player"]] for row in rows if row["Result"] == "missed"}
            for seat in re.findall(r"<li.*?</li>", page):
                if (name := re.search(NAME, seat)) and self.rounds[number].finished_at:
                    assert ">absent<" not in seat or self.heir[name[0]] in missed

    def check_who_has_a_place(self):
        played = {key: who for key, who in self.evening.played.items() if self.counts(key[0])}
        players = set().union(*played.values())
        if self.event.is_over:
            deserving = {name for name in players if self.heir[name] == name}
        else:
            deserving = {self.heir[name] for name in players}
        for name in list(deserving):
            user = self.entries[name].user
            if user and user.sanctions.in_force(SanctionKind.CHEAT).exists():
                assert not self.entries[name].is_in or self.event.is_over
                deserving.remove(name)
        assert set(self.places) == (set() if self.event.status == "cancelled" else deserving)
        column = [row["Place"] for row in self.standings]
        assert column == [*map(str, sorted(self.places.values())), *[""] * column.count("")]

    def counts(self, number):
        return self.rounds[number].finished_at or not self.rounds[number].deals

    def check_places_everywhere(self):
        answer = self.client.get(f"/api/v1/events/{self.event.key}/standings").json()
        assert {row["name"]: row["place"] for row in answer["standings"]} == self.places
        listed = [row["name"] for row in answer["standings"] + answer["unplaced"]]
        assert listed == [row["Player"] for row in self.standings]
        stored = {name: e.final_rank for name, e in self.entries.items() if e.final_rank}
        assert stored == (self.places if self.event.status == "finished" else {})
        if not self.event.is_over and any(each.is_knockout for each in self.rounds.values()):
            return
        winners = {name for name, place in self.places.items() if place == 1}
        overview = places_on(self.page(""))
        assert overview.items() <= self.places.items()
        if self.event.is_over:
            assert winners == {name for name, place in overview.items() if place == 1}
        standings = places_on(self.page("standings/").split('id="standings"')[0])
        if (
            not any(each.is_knockout for each in self.rounds.values())
            or self.event.format == "knockout"
        ):
            assert places_on(self.page("standings/")) == self.places
        else:
            assert standings.items() <= self.places.items()
            assert winners <= set(standings)
        name = self.evening.rng.choice(sorted(self.entries))
        own = re.search(r"Place (\d+) ·", self.page(f"players/{self.entries[name].pk}/"))
        assert (own and int(own[1])) == self.places.get(name)

    def check_knockout(self):
        knockout = [number for number, each in self.rounds.items() if each.is_knockout]
        if not knockout or self.event.status != "finished":
            return
        furthest = dict.fromkeys(self.places, 0)
        for (number, _table, _game), who in sorted(self.evening.played.items()):
            if number in knockout:
                furthest |= {self.heir[name]: number for name in who if self.heir[name] in furthest}
        last = max(knockout)
        is_settled = self.rounds[last].is_final and last in furthest.values()
        winners = [name for name, place in self.places.items() if place == 1]
        assert len(winners) == 1 if is_settled else len(winners) <= 1
        # Only someone who came to an unplayed final is above a player who played a later round.
        came = {
            self.heir.get(r["Player"]) for k, g in self.games.items() if k[0] == last for r in g
        }
        for name, place in self.places.items():
            if not (self.rounds[last].is_final and name in came):
                beaten = [other for other in self.places if self.places[other] > place]
                assert all(furthest[other] <= furthest[name] for other in beaten)
        assert set(winners) <= came
        bracket = re.findall(rf'({NAME})(?:(?!<li).)*?place-(\d+)"', self.page("bracket/"))
        assert {(name, int(place)) for name, place in bracket} <= self.places.items()
        if self.rounds[last].is_final:
            assert [name for name, place in bracket if place == "1"] == winners


def places_on(page):
    rows = re.findall(rf'place-(\d+)"(?:(?!<tr).)*?({NAME})', page)
    return {name: int(place) for place, name in rows}
