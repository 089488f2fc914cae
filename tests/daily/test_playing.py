"""One go at each hand, whatever someone does, and what midnight does to it."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest
from django.urls import reverse

from games.bots.daily.picking import Candidate
from games.daily import deals
from games.daily.streaks import streak_in, streak_of
from games.engine import Action, Setup
from games.errors import RefusedError
from games.home.own_rooms import rooms_of
from games.live import overdue
from games.models import DailyEntry, Game, Member
from games.models.daily import today
from games.moderation.room_tools import Intervention
from games.rooms import presence
from games.sockets import messages
from tests.support.daily import SHORT, Entrant, short_day, whole_hand
from tests.support.games import cards
from tests.support.staff import make_moderator

DAY = date(2027, 3, 10)


def entry_of(entrant):
    return entrant.user.daily_entries.latest("pk")


def test_a_visitor_plays_three_hands_and_no_fourth(hands):
    visitor = Entrant()
    assert "Play hand 1 of 3" in visitor.page().text
    table = visitor.press_play().url
    assert "Hand 1 · Daily deal" in visitor.client.get(table).text
    visitor.play("A")
    assert "Next hand" in visitor.client.get(table).text
    assert rooms_of(visitor.user) == []
    visitor.play("LA")
    assert visitor.client.get(table).url == "/daily/"
    assert (entry_of(visitor).results, entry_of(visitor).escapes) == ("ALA", 2)
    for posted in ({}, {"practise": "yes"}):
        assert visitor.press_play(**posted).url == "/daily/2027-03-10/"
    assert Game.objects.count() == 3
    assert not Member.objects.filter(user=visitor.user, left_at=None)


def test_a_hand_left_open_waits_and_resumes(noon, time_machine):
    whole_hand()
    asha = Entrant("Asha")
    table = asha.press_play().url
    Member.objects.update(online=False)
    time_machine.shift(timedelta(hours=9))
    presence.release_absent_members()
    assert "Go back to hand 1" in asha.page().text
    assert (asha.press_play().url, asha.game.deadline) == (table, None)
    assert len(rooms_of(asha.user)) == 1
    time_machine.shift(timedelta(days=2))
    presence.release_absent_members()
    asha.page(DAY)
    assert entry_of(asha).results == "L"


def test_surrendering_loses(noon):
    hands = tuple(map(cards, ["2H 3S", "3H", "4H", "5H 4S"]))
    deals.store(DAY, 1, Candidate(Setup(SHORT.rules, hands, 0), "seed"))
    asha = Entrant("Asha")
    asha.press_play()
    asha.move(Action.PLAY, "2H")
    for seq in (1, 2, 3):
        overdue.make_due_move(asha.game.pk, seq)
    asha.move(Action.OFFER)
    asha.play_on(None)
    assert entry_of(asha).results == "L"


def test_leaving_after_getting_away_is_no_loss(hands):
    asha = Entrant("Asha")
    asha.press_play()
    asha.move(Action.PLAY, "2H")
    for seq in (1, 2, 3):
        overdue.make_due_move(asha.game.pk, seq)
    assert not asha.game.finished_at
    asha.give_up()
    assert entry_of(asha).results == "A"


def test_the_table_has_no_help_no_company_and_no_second_deal(hands):
    guest, other = Entrant(), Entrant("Bilal")
    guest.press_play()
    room = guest.game.room
    for do in ("hint", "take_back", "hand_over", "nudge", "pause", "ask_pause", "skip"):
        with suppress(RefusedError):
            messages.perform({"do": do}, room.pk, guest.user.pk)
        assert (guest.game.seq, guest.game.paused_at) == (0, None), do
    with pytest.raises(RefusedError):
        messages.perform({"do": "hint"}, room.pk, guest.user.pk)
    assert not guest.game.players.filter(has_stand_in=True)
    assert guest.client.get(reverse("room_known", args=[room.code])).status_code >= 400
    for posted in ({}, {"watch": ""}):
        assert other.client.post(room.get_absolute_url(), posted).url == "/daily/"
    for is_over in (False, True):
        if is_over:
            guest.play("A")
        for route in ("start", "add_bot", "tv_link", "seat_link", "one_phone", "settings"):
            posted = {"nickname": "Gul", "language": "en"}
            answer = guest.client.post(reverse(f"room_{route}", args=[room.code]), posted)
            assert answer.status_code >= 400 or route == "one_phone", route
    assert (room.games.count(), room.members.count()) == (1, 4)


def test_a_hand_that_staff_stop_goes_on_from_where_it_stood(hands):
    asha = Entrant("Asha")
    asha.press_play()
    asha.move(Action.PLAY, "2H")
    stopped = asha.game
    Intervention(make_moderator("Meher"), stopped.room_id, "By mistake").abort(stopped.key)
    assert "Go to the daily deal" in asha.client.get(stopped.room.get_absolute_url()).text
    asha.press_play()
    assert (asha.game != stopped, asha.game.record()) == (True, stopped.record())
    assert [hand.got_away for hand in asha.play("ALL").page().context["hands"]] == [1, 0, 0]


def test_whoever_began_before_midnight_has_an_hour_to_finish(hands, time_machine):
    quick, slow, late = Entrant("Asha").play("L"), Entrant("Bilal").play("LL"), Entrant("Chand")
    quick.press_play()
    assert "In 12 h 0 min" in late.page().text
    time_machine.shift(timedelta(hours=12, minutes=30))
    assert "Finish yesterday’s hands" in quick.page().text
    assert late.press_play(DAY).url == "/daily/"
    assert late.press_play(DAY, practise="yes").status_code == 409
    assert "opens as practice" in late.page(DAY).text
    assert not late.client.get("/daily/past/").context["rows"]
    quick.play("AA", DAY)
    assert (entry_of(quick).day, entry_of(quick).is_practice) == (DAY, False)
    time_machine.shift(timedelta(minutes=31))
    slow.play("A", DAY)
    assert entry_of(slow).is_practice
    assert [streak_of(each.user).current for each in (quick, slow)] == [1, 0]
    assert quick.page(DAY).context["others"] == 0


def test_a_past_day_is_practice_as_often_as_one_likes(hands, time_machine):
    asha = Entrant("Asha").play("LLL")
    time_machine.shift(timedelta(days=1))
    page = asha.play("AAA", DAY, practise="yes").page(DAY)
    assert "On the day, you got away in 0 of 3" in page.text
    assert "lines" not in page.context
    assert asha.client.get("/daily/past/").context["rows"][0][1].results == "LLL"
    bilal = Entrant("Bilal").play("LLL", DAY, practise="yes")
    assert [row.entry.results for row in bilal.page(DAY).context["board"]] == ["LLL"]
    assert (streak_of(bilal.user), DailyEntry.objects.count()) == ((0, 0), 3)


@pytest.mark.parametrize("day", ["2027-03-11", "2027-03-09", "2027-02-30", "9999-12-31"])
def test_no_other_day_is_there(hands, client, day):
    short_day(today() + timedelta(days=1))
    assert client.get(f"/daily/{day}/").status_code == 404
    assert client.post(f"/daily/{day}/play/", {"practise": "yes"}).status_code == 404


def test_a_streak_is_the_run_of_days_up_to_the_last_that_has_closed():
    rng = Random(5)
    for _ in range(300):
        marks = "".join(rng.choice("xx ") for _ in range(12))
        days = [DAY + timedelta(n - 11) for n, mark in enumerate(marks) if mark == "x"]
        runs = marks.removesuffix(" ").split(" ")
        assert streak_in(reversed(days), DAY) == (len(runs[-1]), max(map(len, runs)))


def test_daily_hands_are_listed_apart_and_are_in_no_figure(hands):
    asha = Entrant("Asha").play("ALL")
    page = asha.client.get("/games/")
    assert (page.context["summary"], len(page.context["page"])) == (None, 0)
    assert "neither wins nor losses" in page.text
    listed = {
        k: asha.client.get(f"/games/?kind={k}").context["page"] for k in ("daily", "practice")
    }
    assert (len(listed["daily"]), len(listed["practice"])) == (3, 0)
