"""Who is counted and listed, and what signing in does to a result."""

import json
from datetime import timedelta

from django.urls import reverse

from accounts.deletion import delete_account
from accounts.models import Block
from games.daily.streaks import streak_of
from games.models import DailyEntry
from games.profiles import export
from tests.support.accounts import sign_in, sign_up
from tests.support.daily import Entrant, short_day
from tests.support.tables import Party


def names(rows):
    return [(row.place, row.entry.user.name) for row in rows]


def test_everyone_is_counted_and_only_accounts_in_good_standing_are_listed(hands):
    asha = Entrant("Asha").play("ALL")
    assert "Nobody else has finished" in asha.page().text
    played = {"Bilal": "LAL", "Chand": "AAL", "": "LLL", "Dev": "AAL", "Esha": "A"}
    people = {name: Entrant(name).play(results) for name, results in played.items()}
    people["Dev"].user.sanctions.create(kind="cheat")
    page = asha.page().context
    assert (page["others"], page["against"]) == (3, {"behind": 1, "level": 1, "ahead": 1})
    assert [hand.others_away for hand in page["hands"]] == [1, 2, 0]
    assert names(page["board"]) == [(1, "Chand"), (2, "Asha"), (2, "Bilal")]
    assert page["own_rooms"] == []

    kept = Party("Asha Bilal Dev Esha", is_kept=True)
    Party("Asha Chand")
    assert names(asha.page().context["own_rooms"]) == [(1, "Asha"), (1, "Bilal")]
    kept.room.regulars.filter(pk=kept.member(1).regular_id).update(has_left=True)
    assert asha.page().context["own_rooms"] == []


def test_a_block_hides_each_from_the_other(hands):
    people = [Entrant(name).play("LLL") for name in ("Chand", "Asha", "Bilal")]
    Party("Chand Asha Bilal", is_kept=True)
    Block.objects.create(blocker=people[1].user, blocked=people[2].user)
    for reader in people[1:]:
        page = reader.page().context
        expected = [(1, "Chand"), (1, reader.user.name)]
        assert names(page["own_rooms"]) == names(page["board"]) == expected


def test_a_guests_results_and_streak_follow_them_into_a_new_account(hands, time_machine):
    guest = Entrant().play("LLL")
    time_machine.shift(timedelta(days=1))
    short_day()
    guest.play("A").press_play()
    sign_up(guest.client)
    page = guest.play("LA").page().context
    assert (guest.user.name, streak_of(guest.user)) == ("Asha", (2, 2))
    assert names(page["board"]) == [(1, "Asha")]
    assert page["lines"].splitlines() == [
        "Getaway daily deal, 11 March 2027",
        "✓ ✗ ✓ · Got away in 2 of 3",
        "2 days in a row",
        "http://testserver/daily/",
    ]


def test_signing_in_replaces_no_result_whichever_was_begun_first(hands):
    guest = Entrant().play("A")
    asha = Entrant("Asha").play("LLL")
    sign_in(guest.play("AA").client, "Asha")
    assert guest.user == asha.user
    assert [(e.results, e.is_second_look) for e in DailyEntry.objects.all()] == [("LLL", False)]
    assert [hand.got_away for hand in guest.page().context["hands"]] == [False] * 3


def test_a_guest_who_has_seen_further_gives_the_account_no_replay_and_no_place(hands):
    asha, guest = Entrant("Asha").play("L"), Entrant().play("LLL")
    seen = guest.game
    sign_in(guest.client, "Asha")
    assert asha.client.get(seen.get_absolute_url()).status_code == 403
    assert not list(export.record_lines(asha.user))
    page = asha.play("AA").page().context
    assert (page["entry"].results, page["board"], page["streak"].current) == ("LAA", [], 1)


def test_signing_in_mid_hand_leaves_one_table_for_that_hand(hands):
    asha, guest = Entrant("Asha"), Entrant()
    table = asha.press_play().url
    guest.press_play()
    sign_in(guest.client, "Asha")
    assert guest.press_play().url == table
    assert asha.user.memberships.filter(left_at=None).count() == 1
    assert [(e.results, e.is_second_look) for e in DailyEntry.objects.all()] == [("", False)]


def test_a_second_player_in_one_browser_is_listed_only_among_their_rooms(hands):
    asha, phone = Entrant("Asha").play("LLL"), Entrant().play("LLL")
    phone.client.post(reverse("guest_sign_out"))
    del phone.client.cookies["sessionid"]  # As a browser would.
    Party("Asha Bilal", is_kept=True)
    sign_in(phone.client, "Bilal")
    assert "already seen in your browser" in phone.page().text
    assert phone.play("AAL").page().context["streak"].current == 1
    page = asha.page()
    assert (page.context["others"], names(page.context["board"])) == (1, [(1, "Asha")])
    assert names(page.context["own_rooms"]) == [(1, "Bilal"), (2, "Asha")]
    assert "shared browser" in page.text


def test_entries_are_in_the_download_and_go_with_the_account(hands):
    asha, bilal = Entrant("Asha").play("ALL"), Entrant("Bilal").play("L")
    (row,) = json.loads("".join(export.all_data(asha.user)))["daily_deals"]
    assert (row["day"], row["got_away"]) == ("2027-03-10", [True, False, False])
    bilal.press_play()
    for entrant in (asha, bilal):
        delete_account(entrant.user)
    assert not DailyEntry.objects.exists()
