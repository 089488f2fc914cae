"""Real threads and real transactions. `tests/services` runs these on PostgreSQL as well."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.daily import entering
from games.engine import Action
from games.live import overdue, play
from games.models import Game, Member, Room
from games.models.daily import today
from games.rooms import hosting, membership, splitting
from games.strangers import seating
from tests.live.test_play import HANDS
from tests.support.daily import short_day
from tests.support.races import at_once
from tests.support.tables import Party, person, site_is_up

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_nudges")]


def playing(party, card):
    key = party.game.key
    return lambda: play.submit_move(party.id, party.host, key, 0, Action.PLAY, (card,))


def test_clicks_in_several_tabs_make_one_move():
    party = Party().deal(*HANDS)
    refusals = at_once(*(playing(party, card) for card in ("QH", "QH", "5C", "9S")))
    assert (len(refusals), party.game.moves.count()) == (3, 1)


def test_a_move_racing_its_timeout_has_exactly_one_outcome():
    for _ in range(12):
        party = Party().deal(*HANDS)
        Game.objects.filter(room=party.room).update(deadline=timezone.now() - timedelta(seconds=1))
        site_is_up()

        def time_out(party=party):
            overdue.enforce_deadline(party.id)

        refusals = at_once(playing(party, "QH"), time_out, time_out)
        assert party.game.moves.get().action == ("drop" if refusals else "play")


def test_two_presses_of_start_deal_one_game():
    party = Party()
    refusals = at_once(*[lambda: hosting.start_game(party.id, party.host)] * 3)
    assert (len(refusals), party.room.games.count()) == (2, 1)


def test_two_hosts_at_two_tables_leave_everyone_at_exactly_one():
    party = Party("Asha Bilal Chand Dua Esha Farid Gul Hina")
    room, asha, chand = party.id, party.host, party.member(2).pk
    assert len(at_once(*[lambda: splitting.split(room, asha)] * 2)) == 1
    second, esha = party.room.second_tables.get().pk, party.users[4].pk
    at_once(
        lambda: hosting.start_game(second, esha),
        lambda: splitting.move(room, esha, chand, to_second=True),
        lambda: membership.leave(second, party.users[7].pk),
        lambda: splitting.join(room, asha),
    )
    seated = Member.objects.filter(left_at=None, is_at_second_table=False)
    assert sorted(seated.values_list("user", flat=True)) == [user.pk for user in party.users[:7]]


def test_a_rush_for_the_last_seat_seats_one():
    party = Party(allow_spectators=False)
    users = [person(f"late{number}") for number in range(5)]
    refusals = at_once(*(lambda user=user: membership.join(party.id, user) for user in users))
    assert (len(refusals), len(party.table.people)) == (4, 4)


def test_two_strangers_who_tap_together_meet_at_one_table():
    strangers = person("Asha"), person("Bilal")
    assert at_once(*(lambda user=user: seating.seat(user) for user in strangers)) == []
    assert Room.objects.get().members.count() == 2


def test_several_taps_deal_one_daily_hand(monkeypatch):
    monkeypatch.setattr(entering.deals, "hurry", lambda: None)
    short_day()
    player = person("Asha")
    assert at_once(*[lambda: entering.next_table(player, today())] * 4) == []
    assert [entry.games.count() for entry in player.daily_entries.all()] == [1]
