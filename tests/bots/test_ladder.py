from collections import Counter
from random import Random

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import BotAccount
from games.bots import helper, roster
from games.engine import view_for
from games.ladder import challenges, rounds, schedule, standings
from games.live import overdue, remote
from games.live.anchors import anchors
from games.models import Challenge, Game, LadderEntry, LadderTally, Room
from games.ratings import skill
from games.ratings.fitting import fit
from games.rooms import hosting
from tests.support.bots import connected_bot
from tests.support.tables import Party, person

pytestmark = pytest.mark.usefixtures("compiled_search")


def test_the_fit_finds_known_strengths_within_its_intervals():
    rng, true = Random(1), {1: 25, 2: 15, 3: 30, 4: 34, 5: 22}

    def order():
        table = rng.sample(list(true), 4)
        (loser,) = rng.choices(table, [10 ** (-true[p] / 10) for p in table])
        return tuple(sorted(table, key=lambda player: player == loser))

    fits = [fit(Counter(order() for _ in range(600)), {1: 25}) for _ in range(50)]
    inside = [abs(mu - true[p]) <= margin for each in fits for p, (mu, margin) in each.items()]
    assert 0.9 <= sum(inside) / len(inside) <= 0.99
    assert all(1 not in each for each in fits)


def test_a_bot_that_always_loses_has_a_finite_rating():
    ((mu, margin),) = fit({(1, 2, 3, 4): 500}, {1: 25, 2: 25, 3: 25}).values()
    assert -60 < mu < 0 < margin < 30


def test_the_fit_heeds_only_who_lost():
    """Bot 2 is always the last to get away, and loses least."""
    figures = fit({(1, 3, 2, 4): 40, (1, 4, 2, 3): 40, (3, 4, 2, 1): 40, (1, 3, 4, 2): 10}, {1: 25})
    assert figures[2][0] > 30 > figures[3][0] == pytest.approx(25, abs=0.1)


def test_a_bot_meets_those_near_its_strength(sent):
    entries = standings.site_entries()

    def met(entry):
        return {bot for _ in range(30) for bot in standings.rivals_for(entry, entries)}

    assert met(entries["expert"]) == {"strong", "steady", "casual", "baseline"}
    assert met(LadderEntry(mu=10)) == {"random", "careless", "baseline", "casual"}


def test_a_turn_plays_rotated_games_and_then_rests(sent, client):
    schedule.advance()
    entries = LadderEntry.objects.filter(games__gt=0)
    games = sum(tally.games for tally in LadderTally.objects.all())
    assert games % 4 == 0 < games
    assert sum(e.games for e in entries) == 4 * games == 4 * sum(e.losses for e in entries)
    for entry in entries:
        assert sum(together for together, *_ in entry.meetings.values()) == 3 * entry.games
        assert sum(lost for _, lost, _ in entry.meetings.values()) == 3 * entry.losses
        sample = entry.samples.first()
        assert sample.record().last_state().outcome.bhaabi == sample.players.get(place=4).seat
        assert sample.get_absolute_url() in client.get(entry.get_absolute_url()).text
    assert "Ladder game" in client.get(sample.get_absolute_url()).text
    assert "still playing" in client.get("/bots/").text
    schedule.advance()
    assert sum(tally.games for tally in LadderTally.objects.all()) == games


def test_it_stands_aside_for_a_review(sent):
    Party("Asha", bots=2).start().finish().game.reviews.create(
        seat=0, turns=1, due_at=timezone.now()
    )
    schedule.advance()
    assert not LadderTally.objects.exists()


def settle():
    entries = standings.site_entries()
    for entry in entries.values():
        entry.mu, entry.margin, entry.games = skill.ANCHORS[entry.bot] + 1, 0.1, 5000
        entry.save()
    return entries


def test_it_stops_when_settled_or_turned_off_and_ranks_a_new_version_afresh(sent, settings, client):
    settings.LADDER_CPU_PERCENT = 0
    schedule.advance()
    assert not LadderEntry.objects.exists()
    settings.LADDER_CPU_PERCENT = 5
    steady = settle()["steady"]
    schedule.advance()
    assert not LadderTally.objects.exists()
    assert "are settled" in client.get("/bots/").text
    steady.version = "0"
    steady.save()
    schedule.advance()
    renewed = LadderEntry.objects.of_the_site().get(bot="steady")
    assert 0 < renewed.games < 5000
    assert not rounds.is_settled(renewed)
    assert steady.get_absolute_url() in client.get(renewed.get_absolute_url()).text


def test_ranked_games_are_anchored_to_the_ladder_once_it_is_sure(sent):
    assert set(anchors()) == set(roster.VERSIONS)
    settle()
    LadderEntry.objects.filter(bot="random").update(margin=5)
    party = Party("Asha")
    for bot in ("random", "expert"):
        hosting.add_bot(party.id, party.host, bot)
    Room.objects.update(kind_name="ranked")
    stored = [player.anchor for player in party.start().game.players.all()]
    assert stored == [None, skill.ANCHORS["random"], skill.ANCHORS["expert"] + 1]


def test_figures_by_finishing_order_are_refitted_even_with_the_ladder_off(sent, settings, client):
    settings.LADDER_CPU_PERCENT = 0
    entries = settle()
    outsider = LadderEntry.objects.create(account=connected_bot(person("Asha")), games=1)
    baseline, *others = (entries[bot] for bot in ("baseline", "steady", "strong", "expert"))
    for _ in range(20):
        standings.count_result([*others, baseline])
    standings.count_result([baseline, *others[1:], others[0]])
    standings.count_result([*others, outsider])
    stale = LadderEntry.objects.filter(pk__in=[e.pk for e in (baseline, *others, outsider)])
    stale.update(is_by_order=True, meetings={baseline.pk: [3, 4]})
    assert anchors()["expert"] == skill.ANCHORS["expert"]
    assert client.get(others[0].get_absolute_url()).status_code == 200
    schedule.advance()
    assert not LadderEntry.objects.filter(is_by_order=True).exists()
    steady, expert = (stale.get(bot=bot) for bot in ("steady", "expert"))
    assert expert.mu > steady.mu > 25
    assert steady.meetings[str(baseline.pk)] == [21, 1, 20]


def play_challenge(bot, *, forfeit=False):
    BotAccount.objects.update(seen_at=timezone.now())
    cache.clear()
    schedule.advance()
    game = Challenge.objects.get().game
    while overdue.make_ladder_moves(game.pk) or (turns := remote.turns_of(bot.pk)):
        deal = turns[0][1]
        card = "no" if forfeit else view_for(deal.state, deal.state.turn).playable[0]
        remote.submit(bot.pk, game.key, deal.game.seq, remote.Action.PLAY, card)
    challenges.attend(standings.site_entries())
    return game


def test_an_accounts_bot_is_rated_by_live_games_that_move_nobody_else(sent, client, monkeypatch):
    monkeypatch.setattr(challenges, "KEPT_REPLAYS", 1)
    before = {bot: entry.mu for bot, entry in settle().items()}
    bot = connected_bot(person("Asha"), in_ladder=True)
    first, second = play_challenge(bot), play_challenge(bot, forfeit=True)
    entry = bot.entries.get()
    assert (entry.games, entry.margin > 0) == (2, True)
    assert second.players.get(user=bot.user).place == 4
    assert second.record().setup.rules.format == bot.format == 1
    assert first.setup["hands"] != second.setup["hands"]
    assert list(Game.objects.all()) == list(entry.samples.all()) == [second]
    assert Room.objects.get().closed_at
    assert {e.bot: e.mu for e in LadderEntry.objects.of_the_site()} == before
    assert "Chidiya" in client.get("/bots/").text

    BotAccount.objects.update(version="2")
    play_challenge(bot, forfeit=True)
    assert LadderEntry.objects.current().get(account=bot).games == 1
    delete_account(bot.owner)
    assert "Chidiya" not in client.get("/bots/").text + client.get(second.get_absolute_url()).text
    assert not LadderTally.objects.exists()


def test_a_game_in_which_steady_moved_for_another_bot_counts_for_nobody(sent, monkeypatch):
    def fail(*call, **limits):
        raise helper.HelperError

    settle()
    monkeypatch.setattr(standings, "rivals_for", lambda *entries: ["expert"] * 3)
    monkeypatch.setattr(helper.PATIENT, "call", fail)
    bot = connected_bot(person("Asha"), in_ladder=True)
    play_challenge(bot)
    assert (bot.entries.get().games, Game.objects.count()) == (0, 0)


@pytest.mark.parametrize("change", [{"in_ladder": False}, {"seen_at": None}])
def test_only_a_connected_entrant_is_dealt_in(sent, change):
    entries = settle()
    connected_bot(person("Asha"), in_ladder=True)
    BotAccount.objects.update(**change)
    assert not challenges.start_one(entries)
