"""Players' phones at an evening with real cards, and two organisers at once."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import throttle
from tests.support.events import Evening, someone
from tests.support.pages import fields_of
from tests.support.tables import signed_in
from tournaments.clubs import personal_data
from tournaments.display.standings import StandingLine, top_of
from tournaments.events import control, field, hall, results, seats, sent_results
from tournaments.models import Role, SentResult
from tournaments.views import hall as hall_views

pytestmark = pytest.mark.django_db


def words(response):
    text = unescape(re.sub(r"<[^>]+>", "", response.text))
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split())


class Form:
    """A page for a result, left open."""

    def __init__(self, evening, client, url, verb):
        self.evening, self.client, self.to = evening, client, url + verb
        self.html = client.get(url).text
        self.fields = fields_of(self.html, "lineup") | {"post_key": ""}

    def post(self, *names):
        order = [self.evening.entry(name).pk for name in names]
        return self.client.post(self.to, self.fields | {"order": order})

    def refreshed(self):
        url = unescape(re.search(r'data-url="([^"]+)"', self.html)[1])
        return self.client.get(url, headers={"X-Version": "0"})


class Phone:
    def __init__(self, evening, name, *, scans=True):
        self.evening, self.client = evening, Client()
        if scans:
            self.scan()
        self.choose(name)

    def scan(self):
        return self.client.get(hall.hall_of(self.evening.event).get_absolute_url(), follow=True)

    def choose(self, name):
        player = self.evening.entry(name).pk
        self.client.post(f"{self.evening.url}hall/names/choose/", {"player": player})

    def form(self, table=0, game=1):
        url = f"{self.evening.url}hall/tables/{self.evening.tables[table].pk}/games/{game}/"
        return Form(self.evening, self.client, url, "send/")

    @property
    def page(self):
        return words(self.client.get(f"{self.evening.url}hall/", follow=True))


def desk_form(evening, client):
    return Form(evening, client, f"{evening.url}tables/{evening.tables[0].pk}/games/1/", "record/")


def decide(evening, sent, verb="confirm", newest=None):
    data = {"newest": newest or SentResult.objects.last().pk}
    return evening.client.post(f"{evening.url}sent/{sent.pk}/{verb}/", data)


def choose_mine(client, clash):
    page = client.get(clash["HX-Redirect"])
    form = re.search(r'<form hx-post="([^"]+)".*?</form>', page.text, re.S)
    data = {}
    for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form[0]):
        data.setdefault(name, []).append(value)
    return words(page), lambda: client.post(form[1], data)


def loser(evening):
    (result,) = evening.tables[0].results.all()
    return next(evening.book.entries[pk].name for pk, _place, lost in result.finishes if lost)


@pytest.fixture
def evening():
    return Evening(4, round_count=2).start()


def test_a_player_finds_their_table_and_sends_its_result(evening):
    phone = Phone(evening, "P02")
    assert "You are at table 1." in phone.page
    form = phone.form()
    form.post("P04", "P03", "P02", "P01")
    form.post("P04", "P03", "P02", "P01")
    assert "Waiting for an organiser" in phone.page
    assert not evening.tables[0].results.exists()
    assert "Sent by P02" in words(evening.client.get(evening.url))
    assert "Sent by" not in words(Client().get(evening.url))

    sent = SentResult.objects.get()
    assert [decide(evening, sent).status_code for _tap in range(2)] == [204, 204]
    assert (evening.scores()["P04"], evening.log().count("recorded")) == (10, 1)
    assert "Confirmed what P02 sent for round 1" in words(Client().get(f"{evening.url}log/"))
    assert "already has a result" in form.post("P01").text
    evening.release()
    phone.scan()
    assert "Round 2 · Table 1" in phone.page
    assert "Confirmed by an organiser" in phone.page
    evening.record(sent.table)
    assert "and then changed" in phone.page
    phone.choose("P03")
    assert "What you sent" not in phone.page


def test_only_the_halls_code_lets_a_phone_send(evening):
    code, form = hall.hall_of(evening.event).code, Phone(evening, "P01").form()
    outsider = Phone(evening, "P01", scans=False)
    assert "You are at table 1." in outsider.page
    assert outsider.client.post(form.to, form.fields).status_code == 403
    for page in ("", "screen/", "rounds/1/print/", "hall/", "hall/names/", "hall/sheet/", "log/"):
        assert code not in outsider.client.get(evening.url + page, follow=True).text
    for client in (evening.client, form.client):
        assert f"/h/{code}" in client.get(f"{evening.url}screen/").text
    other = Evening(0)
    assert form.client.get(f"{other.url}hall/code/{code}/").status_code == 404

    evening.do(hall.change_code)
    assert form.post("P01").status_code == 403
    assert "No hall has that code" in Client().get(f"/h/{code}").text
    code = hall.hall_of(evening.event).code.lower()
    for typed in (f"/H/{code}", f"/h/?code={code[:3]} {code[3:]}", f"/h/?code=a.org/h/{code}/"):
        assert "Send the result" in form.client.get(typed, follow=True).text
    assert form.post("P01").status_code == 200


def test_guesses_and_sendings_are_limited(evening, monkeypatch):
    monkeypatch.setattr(hall_views, "SENDS_OF_A_PLAYER", throttle.Limit("sent", 2, 60))
    monkeypatch.setattr(sent_results, "MOST_WAITING_FOR_A_GAME", 1)
    form, second = Phone(evening, "P01").form(), Phone(evening, "P02").form()
    assert [form.post(name).status_code for name in ("P01", "P02", "P03")] == [200, 200, 429]
    assert "waiting for this game already" in second.post("P01").text
    monkeypatch.setattr(hall, "WRONG_CODES", throttle.Limit("guess", 1, 60, is_on_guesses=True))
    assert [Client().get("/h/AAAAAA").status_code for _try in range(2)] == [404, 429]


def test_results_that_disagree_are_both_shown_and_both_answered(evening):
    phones = [Phone(evening, name) for name in ("P01", "P01", "P03")]
    phones[0].form().post("P04")
    first = SentResult.objects.get()
    phones[1].form().post("P03")
    phones[2].form().post("P04")
    assert "Look at both" in decide(evening, first, newest=first.pk).text
    desk = words(evening.client.get(f"{evening.url}rounds/1/"))
    assert re.search("They disagree P04 lostSent by P01, P03 .* P03 lostSent by P01", desk)
    decide(evening, first)
    assert ["Confirmed by" in phone.page for phone in phones] == [True, False, True]
    assert "Turned down" in phones[1].page


def test_a_result_that_was_turned_down_is_not_confirmed_unawares(evening):
    phone = Phone(evening, "P01")
    phone.form().post("P04")
    sent = SentResult.objects.get()
    decide(evening, sent, "turn-down")
    assert "Turned down by an organiser" in phone.page
    shown, insist = choose_mine(evening.client, decide(evening, sent))
    assert "Turned down by an organiser" in shown
    assert not evening.tables[0].results.exists()
    insist()
    assert "Confirmed by" in phone.page
    assert "/clash/" in decide(evening, sent, "turn-down")["HX-Redirect"]


@pytest.mark.parametrize("change", ["arrival", "substitute"])
def test_nothing_is_saved_for_players_who_have_changed(evening, change):
    phone = Phone(evening, "P01")
    form, desk = phone.form(), desk_form(evening, evening.client)
    form.post("P04")
    if change == "arrival":
        evening.do(seats.seat_at, evening.add("Zoya").pk, evening.tables[0].pk)
    else:
        evening.do(field.substitute, evening.entry("P04").pk, "Zoya")
    page = words(evening.client.get(evening.url))
    assert ("P04 lost" in page, "Confirm: Table" in page) == (True, False)
    assert "have changed" in decide(evening, SentResult.objects.get()).text
    assert "cannot be confirmed" in phone.page
    for stale in (form, desk):
        assert "have changed" in stale.post("P01").text
        assert "Start again" in stale.refreshed().text
    assert not evening.tables[0].results.exists()


def test_a_player_sends_only_for_their_own_table_and_may_send_ahead():
    evening = Evening(8, games_per_round=2).start()
    here, there = evening.names()
    phone = Phone(evening, here[0])
    form = phone.form()
    form.post(here[1])
    assert "Send the result · Game 2" in phone.page
    form.fields["sender"] = evening.entry(there[0]).pk
    assert "Only someone at this table" in form.post(here[1]).text
    evening.do(results.end_table, evening.tables[0].pk)
    assert "Not used" in phone.page
    assert not sent_results.waiting_in(evening.event)


@pytest.mark.parametrize("deed", ["enter", "correct", "clear", "confirm"])
def test_an_organiser_with_an_old_page_must_choose(evening, deed):
    table, second = evening.tables[0], someone("Second")
    evening.club.memberships.create(user=second, role=Role.ORGANISER)
    client, sent = signed_in(second), evening.send(table, ["P01"])
    if deed in ("correct", "clear"):
        evening.record(table)
    form = desk_form(evening, client)
    evening.record(table, ["P03"])
    live = form.refreshed()
    assert ("The result is now: P03 lost" in words(live), 'id="order"' in live.text) == (
        True,
        False,
    )

    def act():
        if deed == "clear":
            return client.post(form.to.replace("record", "undo"), form.fields)
        if deed == "confirm":
            return client.post(f"{evening.url}sent/{sent.pk}/confirm/", {"newest": sent.pk})
        return form.post("P04", "P03", "P02", "P01")

    act()
    shown, insist = choose_mine(client, act())
    assert "P03 lostBy Organiser" in shown
    assert {"clear": "has no result", "confirm": "P01 lost"}.get(deed, "4th P01") in shown
    evening.record(table, ["P02"])
    shown, insist = choose_mine(client, insist())
    assert ("P02 lost" in shown, loser(evening)) == (True, "P02")
    insist()
    assert not table.results.exists() if deed == "clear" else loser(evening) == "P01"


def test_two_organisers_who_agree_are_not_asked(evening):
    form = desk_form(evening, evening.client)
    evening.record(evening.tables[0])
    assert form.post("P04")["HX-Redirect"] == evening.url
    assert (evening.scores()["P01"], evening.log().count("corrected")) == (10, 0)


def test_what_an_account_sent_is_in_its_data_and_goes_with_it(evening):
    user = someone("Asha")
    evening.event.entries.filter(name="P01").update(user=user)
    assert "You are at table 1." in words(signed_in(user).get(f"{evening.url}hall/"))
    evening.send(evening.tables[0])
    assert [sent["verdict"] for sent in personal_data.export(user)["results_sent"]] == ["waiting"]
    personal_data.erase(user)
    assert not SentResult.objects.exists()


@pytest.mark.parametrize("ending", ["was cancelled", "has finished"])
def test_a_table_is_told_that_its_event_is_over(ending):
    evening = Evening(6, venue="online", round_count=1, table_size=3).start().arrive()
    table, other = evening.tables
    evening.do(results.end_table, table.pk)
    drawn = evening.tables[0].room.version
    if ending == "was cancelled":
        evening.do(control.cancel)
    else:
        evening.do(results.end_table, other.pk)
    assert evening.tables[0].room.version > drawn
    page = signed_in(table.seats.first().entry.user).get(table.room.get_absolute_url()).text
    assert (f"This event {ending}." in page, "another round" in page) == (True, False)


def test_a_no_show_is_told_that_they_were_withdrawn():
    evening = Evening(4, venue="online").start().arrive(but=["P04"]).wait_out_the_grace()
    client = signed_in(someone("P04"))
    assert "were withdrawn" in client.get(evening.tables[0].room.get_absolute_url()).text
    assert "not at table 1 in time in round 1. You can enter again" in client.get(evening.url).text
    assert "were withdrawn from Friday" in words(client.get(reverse("notifications")))
    client.post(f"{evening.url}enter/")
    assert "were withdrawn" not in client.get(evening.url).text


def test_the_bracket_names_the_final_and_its_winner():
    evening = Evening(8, format="knockout").play_rounds(2)
    page = words(Client().get(f"{evening.url}bracket/"))
    assert (page.count("to the final"), page.count("P01 winner")) == (4, 1)
    assert "to table" not in page


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.integers(1, 25), max_size=7))
def test_the_top_five_never_cuts_a_tie(ties):
    ranks = [1 + sum(ties[:index]) for index, size in enumerate(ties) for _each in range(size)]
    lines = [StandingLine(rank, entry) for entry, rank in enumerate(ranks)]
    listed, counted = top_of(lines)
    assert listed + counted == [line for line in lines if line.rank <= 5]
    assert len(listed) <= 20
    assert {line.rank for line in listed}.isdisjoint(line.rank for line in counted)
