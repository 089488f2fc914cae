"""The same play meets the same replies, and the deals are picked for skill."""

import hashlib
from datetime import timedelta
from random import Random

import pytest

from games.bots import POLICIES, helper, steady
from games.bots.daily import picking, replies
from games.bots.daily.picking import Candidate
from games.daily import deals, strongest
from games.engine import Action
from games.engine.record import record_from_json
from games.live import overdue
from games.models import DailyHand
from games.models.daily import today
from tests.support.daily import SHORT, Entrant, play_out, short_day, whole_hand


def first_card(view, history, rng):
    return view.playable[0]


def moves_of(candidate):
    return [move for move, _ in replies.play(candidate.setup, candidate.seed, first_card, None)]


def test_the_replies_are_those_that_every_stored_day_was_played_against():
    """If this fails, undo the change. Another process has other hashes, so it shows that too."""
    games = [moves_of(Candidate.dealt(Random(number))) for number in range(20)]
    assert any(move.action is Action.DRAW for moves in games for move in moves)
    written = " ".join(f"{move.seat}{move.card}" for moves in games for move in moves)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == "ac7e87ac80257873"


def test_a_new_version_of_another_bot_changes_no_reply(monkeypatch):
    candidate = Candidate.dealt(Random(1))
    before = moves_of(candidate)
    monkeypatch.setattr(steady, "_value", lambda odds, card: 0)
    for name in POLICIES:
        monkeypatch.setitem(POLICIES, name, first_card)
    assert moves_of(candidate) == before


def test_a_table_replies_alike_on_time_late_and_skipped(noon):
    hand = whole_hand()
    expected = moves_of(Candidate(record_from_json(hand.setup).setup, hand.seed))
    servers = [overdue.make_due_move, overdue.make_late_move, play_out]
    entrant = Entrant()
    entrant.press_play()
    entrant.play_on(lambda playable: playable[0], lambda *due: servers[due[1] % 3](*due))
    assert list(entrant.game.record().moves) == expected


def test_leaving_at_the_same_point_ends_alike(noon):
    whole_hand()
    one, other = Entrant().play("L"), Entrant().play("L")
    assert one.game.record() == other.game.record()


def test_the_pick_is_the_deal_where_good_play_gains_most(monkeypatch):
    def gets_away(setup, seed, player, rng):
        return player is picking.GOOD if seed == telling.seed else rng.random() < 0.5

    dealer = Random(3)
    telling = [Candidate.dealt(dealer) for _ in range(24)][17]
    monkeypatch.setattr(picking, "gets_away", gets_away)
    assert picking.pick(rng=Random(3)).setup == telling.setup


def test_two_sites_have_different_deals_on_one_date():
    one, other = (picking.pick(((1, 0),)) for _ in range(2))
    assert one.setup != other.setup
    assert one.seed != other.seed


def stored():
    return [((hand.day - today()).days, hand.number) for hand in DailyHand.objects.order_by("pk")]


def test_a_process_of_its_own_picks_a_new_sites_first_hands(noon, monkeypatch):
    monkeypatch.setattr(picking, "ROUNDS", ((2, 1),))
    monkeypatch.setattr(picking, "pick", None)
    monkeypatch.setattr(helper.PLAIN, "_niceness", 0)
    deals.pick_those_wanted()
    assert stored() == [(0, 1), (1, 1)]
    assert sum(map(len, record_from_json(DailyHand.objects.first().setup).setup.hands)) == 52
    assert helper.PLAIN.process is None


def test_a_site_in_use_keeps_whole_days_ahead_and_fills_a_day_that_is_practised(noon, monkeypatch):
    found = Candidate(SHORT, "seed")
    monkeypatch.setattr(helper.PLAIN, "call", lambda *args, **kwargs: found)
    for days_ago in (9, 5):
        deals.store(today() - timedelta(days_ago), 1, found)
    Entrant().press_play(today() - timedelta(5), practise="yes")
    deals.pick_those_wanted()
    assert stored()[2:] == [(0, 1), (-5, 2), (-5, 3), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3)]
    assert deals.store(today(), 1, Candidate(SHORT, "another")).seed == "seed"


def test_the_first_visitor_is_told_that_the_hand_is_on_its_way(noon):
    visitor = Entrant()
    assert "is being picked" in visitor.page().text
    assert 'data-subject="daily:2027-03-10"' in visitor.page().text
    assert visitor.press_play().url == "/daily/2027-03-10/"
    assert not visitor.user.daily_entries.exists()
    short_day()
    assert "Play hand 1 of 3" in visitor.page().text


@pytest.mark.usefixtures("compiled_search")
def test_the_strongest_bot_plays_once_someone_has_begun(hands):
    strongest.play_those_wanted()
    assert not DailyHand.objects.exclude(bots_game=None)
    asha = Entrant("Asha").play("ALL")
    assert "Not ready yet" in asha.page().text
    strongest.play_those_wanted()
    page = asha.page()
    assert "Not ready yet" not in page.text
    assert (page.context["bot_name"], page.context["bot_escapes"]) == ("Expert", 3)
    game = DailyHand.objects.first().bots_game
    assert "Daily deal</h2>" in asha.client.get(game.get_absolute_url()).text
