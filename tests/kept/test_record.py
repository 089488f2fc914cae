"""The family's record: its figures, its seasons, merged lines, and who may open which game."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.export import account_data
from accounts.guests import guest_merging
from accounts.models import User
from games.engine import Happened
from games.errors import ForbiddenError, RefusedError
from games.kept import owning
from games.kept.calls import calling
from games.kept.record import figures, merging, seasons
from games.kept.record.page import record_for
from games.live.history import events_of
from games.models import Game, Room
from games.profiles.export import all_data
from games.replays import access
from games.rooms import hosting, membership, splitting
from tests.kept.conftest import Family
from tests.support.pages import without_tokens
from tests.support.staff import as_guest, guest
from tests.support.tables import Party, person, signed_in


def lost_by(party, name):
    """A game of one trick, which that person plays to last and with a card to spare."""
    names = [member.name for member in party.table.lineup]
    loser, hands = names.index(name), [f"{seat + 2}S" for seat in range(len(names))]
    leader = (loser + 1) % len(names)
    hands[leader], hands[loser] = "AS", f"{hands[loser]} 2H"
    party.deal(*hands, leader=leader).finish()
    assert party.state.outcome.bhaabi == loser
    return party


def record(family, index=0, **asked):
    return record_for(family.member(index), asked)


def lines(family, index=0, **asked):
    found = record(family, index, **asked)["lines"]
    return {line.name.text: (line.figures.losses, line.figures.games) for line in found}


def at_the_table(party):
    return {line.sitter.name: (line.losses, line.games) for line in party.table.tally}


def page(family, index, query=""):
    user = family.users[index]
    client = as_guest(user) if user.is_guest else signed_in(user)
    return client, client.get(f"/r/{family.room.code}/record/{query}").text


def come_as_guest(family, name):
    family.users.append(guest(name))
    return family.come(-1).users[-1]


def sign_in(visitor, account):
    guest_merging.send(User, guest=visitor, account=account)
    visitor.delete()


def reckoned(results):
    """From each game's `{name: "F", "S" or "L"}`: first away, safe or lost."""
    found = {}
    for name in {name for result in results for name in result}:
        told = "".join(result.get(name, "") for result in results)
        safe, lost = told.split("L"), re.split("[FS]", told)
        runs = len(safe[-1]), len(lost[-1]), max(map(len, safe)), max(map(len, lost))
        found[name] = figures.Figures(len(told), told.count("L"), told.count("F"), *runs)
    return found


def result_of(party):
    """By the engine and the moves, and not by the rows that the record reads."""
    deal = party.table.deal
    outcome, events = deal.state.outcome, events_of(deal.game)
    lost = {outcome.bhaabi, *(each.seat for each in events if each.kind is Happened.DROPPED)}
    fates = {outcome.order[0]: "F"} | dict.fromkeys(lost, "L")
    return {p.name: fates.get(p.seat, "S") for p in deal.players if not p.bot}


def test_the_figures_agree_with_a_separate_reckoning_over_random_evenings(sent):
    random, family = Random(20), Family("Asha Bilal Chand Dua Erum", seats=4)
    zone = "Pacific/Auckland"
    Room.objects.update(time_zone=zone)
    family.room.refresh_from_db()
    played, season = [], 1
    for evening in range(7):
        family.go_home().let_pass(days=random.choice([6, 9, 20]), hours=random.randrange(24))
        family.come(*random.sample(range(5), random.randint(3, 5)))
        family.host = family.table.host.user_id
        if len(family.table.lineup) < 4:
            hosting.add_bot(family.id, family.host, "baseline")
        for _game in range(random.randint(2, 4)):
            pack = [rank + suit for rank in "2345" for suit in "SHDC"]
            random.shuffle(pack)
            family.deal("AS " + " ".join(pack[:2]), *(" ".join(pack[n : n + 3]) for n in (2, 5, 8)))
            if leaver := random.random() < 0.2 and family.table.running.players[2].user:
                membership.leave(family.id, leaver.pk)
            played.append((family.finish().game.pk, evening, season, result_of(family)))
            if leaver:
                membership.join(family.id, leaver)
        tonight = reckoned([result for _pk, when, _season, result in played if when == evening])
        assert at_the_table(family).items() >= {
            (n, (f.losses, f.games)) for n, f in tonight.items()
        }
        if evening in (1, 4):
            seasons.start(family.id, family.owner, season)
            season += 1

    def shown(of):
        return {line.name.text: line.figures for line in record(family, of=of)["lines"]}

    assert shown("tonight") == tonight
    assert shown("all") == reckoned([each[3] for each in played])
    for number in (1, 2, 3):
        assert shown(str(number)) == reckoned([each[3] for each in played if each[2] == number])

    ended = dict(Game.objects.values_list("pk", "finished_at"))
    months = {}
    for month, games in groupby(played, lambda g: f"{ended[g[0]].astimezone(ZoneInfo(zone)):%Y%m}"):
        found = reckoned([game[3] for game in games])
        most = [
            name for name, f in found.items() if f.losses == max(x.losses for x in found.values())
        ]
        fewest = min(found[name].games for name in most)
        months[month] = {n for n in most if found[n].games == fewest and found[n].losses}
    assert len(months) > 1
    assert months == {
        f"{month.first_day:%Y%m}": {name.text for name in names}
        for month, names in record(family)["months"]
    }


def test_a_month_is_the_rooms_own_and_its_ties_are_as_the_page_says():
    late = datetime(2026, 1, 31, 20, tzinfo=UTC)
    lost, safe = figures.LOST, figures.GOT_AWAY
    games = [figures.Played(late, fates) for fates in ({1: lost, 2: safe}, {2: lost}, {3: lost})]
    assert figures.by_month(games, UTC)[0][0] == date(2026, 1, 1)
    ((first_day, its_games),) = figures.by_month(games, ZoneInfo("Asia/Karachi"))
    assert figures.month_of(first_day, its_games) == (date(2026, 2, 1), [1, 3], 1, 1)
    assert figures.month_of(first_day, [figures.Played(late, {1: safe})]).losers == []


def test_tonight_starts_afresh_and_the_page_speaks_in_the_readers_word(family):
    lost_by(lost_by(family, "Asha"), "Asha").go_home().let_pass(days=1)
    assert "Last evening" in page(family, 0)[1]
    hosting.add_bot(family.come(0, 1).id, family.host, "baseline")
    lost_by(family, "Bilal")
    tonight = {"Asha": (0, 1), "Bilal": (1, 1)}
    assert lines(family, of="tonight") == tonight
    assert at_the_table(family) == tonight | {family.table.members[-1].name: (0, 1)}
    assert lines(family, of="all") == {"Asha": (2, 3), "Bilal": (1, 3), "Chand": (0, 2)}
    html = family.seen_by(0)["html"]
    assert f"/r/{family.room.code}/record/" in html["tally"]
    assert "lost 0 of 1" in html["people"]
    assert "Bhaabi of the month" in page(family, 1, "?of=9&games=x&lines=-1&months=99")[1]
    User.objects.filter(username="Bilal").update(loser_word="loser")
    assert "Bhaabi" not in page(family, 1)[1]
    Room.objects.update(loser_word="loser")
    assert "Bhaabi" not in page(family, 0)[1]


def test_two_tables_have_one_tally(sent):
    first = Family("Asha Bilal Chand Dua Erum Farid", seats=6)
    lost_by(first, "Farid")
    splitting.split(first.id, first.host)
    second = lost_by(Party.in_room(first.room.second_tables.get()), "Farid")
    lost_by(first, "Asha")
    assert at_the_table(first) == at_the_table(second) == lines(first, of="tonight")
    assert sum(losses for losses, _games in at_the_table(second).values()) == 3
    assert {games for _losses, games in at_the_table(second).values()} == {2}
    assert not any(line.has_left for line in second.table.tally)
    assert f"/r/{first.room.code}/record/" in second.seen_by(0)["html"]["tally"]


def test_every_game_listed_opens_and_a_newcomer_gains_none_that_was_private(family):
    private, shared = lost_by(family, "Asha").game, lost_by(family, "Bilal").game
    access.set_shared(shared, family.users[1], shared=True)
    family.arrive("Dua")
    for index, games in ((0, [shared, private]), (3, [shared])):
        client, text = page(family, index)
        links = re.findall(r'href="(/g/[^"]+)"', text)
        assert links == [game.get_absolute_url() for game in games]
        assert all(client.get(link).status_code == 200 for link in links)
    assert lines(family, 3)["Asha"] == (1, 2)

    Room.objects.update(is_public=True)
    family.arrive("Stranger")
    assert lines(family, 4, of="all") == {}
    assert not record(family, 4)["months"]
    assert lines(lost_by(family, "Stranger"), 4)["Stranger"] == (1, 1)


def test_a_line_follows_a_guest_into_an_account_and_loses_its_name_with_it(family):
    gul = come_as_guest(family, "Gul")
    lost_by(lost_by(lost_by(family, "Gul"), "Gul"), "Asha").go_home()
    sign_in(gul, account := person("Gulnaz"))
    membership.join(family.id, account)
    before = lines(family)
    assert before["Gulnaz"] == (2, 3)
    assert account_data(account)["room_records"] == [
        {"room": "Asha’s table", "games": 3, "losses": 2}
    ]
    (listed,) = json.loads("".join(all_data(account)))["rooms"]
    assert (listed["games_played"], listed["losses"]) == (3, 2)
    membership.leave(family.id, account.pk)
    come_as_guest(family, "Gulnaz2")
    merging.merge(family.id, family.owner, family.regular(-1), account.memberships.get().regular_id)
    family.go_home()
    delete_account(account)
    assert lines(family) == {"": before.pop("Gulnaz"), **before}
    assert [name.text for name in record(family)["months"][0][1]] == [""]
    assert "Gul" not in without_tokens(page(family, 0)[1])


def test_a_new_season_starts_once_and_can_be_taken_back_until_it_has_a_game(family):
    with pytest.raises(RefusedError, match="no games"):
        seasons.start(family.id, family.owner, 1)
    lost_by(family, "Asha")
    with pytest.raises(ForbiddenError):
        seasons.start(family.id, family.users[1], 1)
    seasons.start(family.id, family.owner, 1)
    seasons.take_back(family.id, family.owner, 2)
    assert lines(family)["Asha"] == (1, 1)
    seasons.start(family.id, family.owner, 1)
    lost_by(family, "Bilal")
    seasons.start(family.id, family.owner, 1)
    assert [lines(family, of=of)["Asha"] for of in ("1", "2", "all")] == [(1, 1), (0, 1), (1, 2)]
    assert record(family)["season"] == 2
    with pytest.raises(RefusedError, match="stays"):
        seasons.take_back(family.id, family.owner, 2)


def test_a_merge_joins_figures_and_nothing_else_and_can_be_undone(family):
    asha, merge = (
        family.owner,
        lambda a, b: merging.merge(family.id, asha, *map(family.regular, (a, b))),
    )
    private = lost_by(family, "Asha").game
    gul = come_as_guest(family, "Gul")
    with pytest.raises(RefusedError, match="Both are in the room"):
        merge(0, 3)
    membership.leave(family.id, asha.pk)
    lost_by(family, "Gul")
    for pair, why in {(0, 1): "accounts", (1, 3): "same game", (3, 3): "different lines"}.items():
        with pytest.raises(RefusedError, match=why):
            merge(*pair)
    apart = lines(family)
    gul.memberships.update(barred_until=timezone.now() + timedelta(minutes=5))
    with pytest.raises(RefusedError, match="may not come in"):
        merge(0, 3)
    gul.memberships.update(barred_until=None)

    merge(3, 0)
    assert lines(family) == {"Asha": (2, 2), "Bilal": (0, 2), "Chand": (0, 2)}
    assert at_the_table(family)["Gul"] == (2, 2)
    client, text = page(family, 3)
    assert private.key not in text
    assert client.get(private.get_absolute_url()).status_code == 403
    for refused in (owning.delete, owning.leave_for_good):
        with pytest.raises(ForbiddenError):
            refused(family.id, gul)
    merging.undo(family.id, asha, undone := merging.latest_merge(family.room).row.pk)
    assert lines(family) == apart
    with pytest.raises(RefusedError, match="no longer"):
        merging.undo(family.id, asha, undone)

    merge(0, 3)
    sign_in(gul, person("Gulnaz"))
    assert sorted(lines(family).values()) == sorted(apart.values())


def test_the_page_takes_the_same_queries_however_many_games_there_are(family):
    client = signed_in(family.owner)

    def queries():
        with CaptureQueriesContext(connection) as made:
            text = client.get(f"/r/{family.room.code}/record/").text
        return len(made), text.count('href="/g/')

    lost_by(family, "Asha")
    queries()
    few, _links = queries()
    for number in range(11):
        lost_by(family, "Bilal")
        Game.objects.filter(pk=family.game.pk).update(
            finished_at=family.game.finished_at - timedelta(days=20 * number)
        )
    assert queries() == (few, 10)


def test_no_move_reads_the_calls_and_only_the_last_reads_the_tally(sent):
    family = Family("Asha Bilal Chand Dua").deal("AS 2H", "2S", "3S 3H 4H", "4S 5H")
    calling.call_now(family.id, family.owner)

    def tallies_read_by(play):
        with CaptureQueriesContext(connection) as made:
            play()
        asked = [query["sql"] for query in made]
        assert not any("games_gathering" in sql for sql in asked)
        return sum("evening_began_at" in sql and "COUNT(" in sql for sql in asked)

    assert tallies_read_by(lambda: family.move("0 AS, 1 2S, 2 3S, 3 4S")) == 0
    assert not family.state.is_in(1)
    assert tallies_read_by(family.play_to_the_end) == 1
