"""Friends at the queue's page: who is listed, who is asked, and what each is told."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Switches
from games.live import overdue
from games.models import Game, Member, Player, Proposal, Rating, Ticket
from games.moderation import blocking
from games.ranked import ledger, matchmaking, queue
from games.rooms import membership
from tests.support.tables import Party, end_by_leaving, person, ranked_game, signed_in

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


class Friend:
    def __init__(self, name, points=1500):
        self.user = person(name)
        self.client = signed_in(self.user)
        if points != 1500:
            Rating.objects.create(user=self.user, points=points)

    def press(self, action, **data):
        return self.client.post(f"/ranked/{action}/", data, headers=HTMX)

    def reads(self, query=""):
        page = self.client.get(f"/ranked/status/{query}").text
        return " ".join(unescape(strip_tags(page)).split())

    def listed(self):
        return re.findall(r"(\w+) \d0 s", self.reads().partition("Waiting now")[2])


@pytest.fixture
def wait(time_machine):
    """Time passes, in which only these friends' pages are open."""
    time_machine.move_to(timezone.now(), tick=False)

    def wait(seconds, *at_their_pages):
        time_machine.shift(seconds)
        for friend in at_their_pages:
            friend.reads()
        matchmaking.sweep()

    return wait


@pytest.fixture
def pair(wait, time_machine):
    """Far apart in rating, as after one game together, and both on offer of bots."""
    friends = Friend("Asha", 1900), Friend("Bilal", 1100)
    for friend in friends:
        friend.press("join")
        time_machine.shift(0.001)  # The queue is in the order of joining.
    wait(15, *friends)
    return friends


def dealt_in():
    return {player.name for player in Player.objects.filter(bot="")}


def test_friends_far_apart_in_rating_are_named_to_each_other_and_seated_together(pair):
    asha, bilal = pair
    assert "Would be asked to play with you: Bilal" in asha.reads()
    asha.press("bots", companion=bilal.user.pk)
    assert not Game.objects.exists()
    assert "People at this table with you: Asha" in bilal.reads()
    assert 'id="to-table"' in bilal.press("confirm").text
    assert dealt_in() == {"Asha", "Bilal"}


def test_friends_who_both_call_for_bots_have_both_confirmed(pair):
    for friend, other in (pair, pair[::-1]):
        friend.press("bots", companion=other.user.pk)
    assert dealt_in() == {"Asha", "Bilal"}


def test_nobody_is_dealt_in_without_the_friend_whom_their_page_named(pair):
    asha, bilal = pair
    bilal.press("leave")
    assert "just changed" in asha.press("bots", companion=bilal.user.pk)["HX-Trigger"]
    assert (Game.objects.exists(), Proposal.objects.exists()) == (False, False)
    assert "You would be the only person at the table." in asha.reads()


def test_four_who_are_far_apart_may_ask_each_other_and_are_promised_no_bots(pair):
    others = [Friend("Chand"), Friend("Dev")]
    for friend in others:
        friend.press("join")
    assert "Ask them to play" in pair[0].reads()
    pair[0].press("bots")
    for friend in (pair[1], *others):
        friend.press("confirm")
    assert dealt_in() == {"Asha", "Bilal", "Chand", "Dev"}


def test_waiting_for_people_is_told_as_a_choice_and_can_be_undone(pair):
    asha, bilal = pair
    asha.press("bots")
    bilal.press("people")
    assert "fell through" not in bilal.reads()
    told = asha.reads()
    assert "Someone chose to wait for people" in told
    assert "did not confirm" not in told
    assert re.search("Would not be asked, .*: Bilal Fill", told)
    bilal.press("anyone")
    assert "Would be asked to play with you: Bilal" in asha.reads()


@pytest.mark.parametrize(
    ("how", "seconds", "told"),
    [
        ("leave", 0, "Someone went away"),
        ("away", 5, "Someone went away"),
        ("sleep", 13, "Someone went away"),
        ("ignore", 20, "Someone did not confirm"),
        ("block", 0, "That table fell through."),
    ],
)
def test_a_table_that_falls_through_says_why(pair, wait, how, seconds, told):
    asha, bilal = pair
    asha.press("bots")
    if how in ("leave", "away"):
        bilal.press(how)
    if how == "block":
        blocking.set_blocked(bilal.user, asha.user, blocked=True)
    wait(seconds, *(pair if how == "ignore" else [asha]))
    assert told in asha.reads()
    assert (asha.listed(), Proposal.objects.exists()) == (["Asha"], False)


def test_a_phone_that_locks_keeps_its_table_for_seconds_and_its_place_for_a_minute(pair, wait):
    asha, bilal = pair
    joined = bilal.user.ticket.joined_at
    asha.press("bots")
    wait(10, asha)
    assert (asha.listed(), Proposal.objects.count()) == (["Asha", "Bilal"], 1)
    wait(60, asha)
    assert asha.listed() == ["Asha"]
    assert "You missed a table while this page was away." in bilal.reads()
    assert Ticket.objects.get(user=bilal.user).joined_at == joined
    assert asha.listed() == ["Asha", "Bilal"]


def test_someone_who_left_the_page_is_neither_listed_nor_asked(pair):
    asha, bilal = pair
    assert bilal.press("away").status_code == 204
    others = [Friend("Chand"), Friend("Dev")]
    Ticket.objects.update(points=1500)
    for friend in others:
        friend.press("join")
    assert (asha.listed(), Proposal.objects.exists()) == (["Asha", "Chand", "Dev"], False)
    assert "Bilal" not in asha.reads()


@pytest.mark.parametrize("comes_back", [True, False])
def test_someone_who_confirmed_and_left_is_dealt_in_only_if_it_was_a_reload(pair, wait, comes_back):
    asha, bilal = pair
    asha.press("bots")
    asha.press("away")
    bilal.press("confirm")
    wait(3, bilal)
    assert not Game.objects.exists()
    wait(2, *(pair if comes_back else [bilal]))
    assert dealt_in() == ({"Asha", "Bilal"} if comes_back else set())


def test_signing_out_leaves_the_queue_and_its_table(pair):
    asha, bilal = pair
    asha.press("bots")
    bilal.client.post("/accounts/logout/")
    assert (Ticket.objects.get().user, Proposal.objects.exists()) == (asha.user, False)
    assert bilal.press("confirm")["HX-Redirect"] == "/ranked/"


def test_switching_queues_goes_both_ways_and_keeps_the_wait(pair):
    asha, bilal = pair
    assert "Switch to the usual 20 s" in bilal.press("join-by-ear").text
    assert re.search("only person at the table. Would not be asked, .*: Bilal", asha.reads())
    assert "Switch to 30 s" in bilal.press("join").text
    assert "Would be asked to play with you: Asha" in bilal.reads()


def test_an_update_of_the_site_blames_nobody_and_shows_before_joining(pair, wait):
    pair[0].press("bots")
    switches = Switches.current()
    switches.new_games_allowed = False
    switches.save()
    wait(20, *pair)
    assert Ticket.objects.count() == 2
    for friend in (pair[1], Friend("Chand")):
        told = friend.reads()
        assert "No new games can start" in told
        assert not re.search("Join the|Fill the|Someone", told)


@pytest.mark.parametrize(("quits", "told"), [(2, "in 5 minutes"), (6, "in about 24 hours")])
def test_the_wait_for_quitting_shows_in_place_of_join_and_only_once(time_machine, quits, told):
    time_machine.move_to(timezone.now(), tick=False)
    asha, *others = (Friend(name) for name in ("Asha", "Bilal", "Chand", "Dev"))
    for _ in range(quits):
        time_machine.move_to(queue.may_queue_from(asha.user) or timezone.now(), tick=False)
        party = ranked_game([friend.user for friend in (asha, *others)])
        end_by_leaving(party, [party.users.index(asha.user)])
        ledger.rate_finished_games()
    assert told in asha.reads()
    assert "Join the queue" not in asha.reads()
    assert asha.client.post("/ranked/join/", follow=True).text.count(told) == 1
    time_machine.shift(timedelta(days=1))
    assert "Join the queue" in asha.reads()


@pytest.fixture
def lone(wait):
    asha = Friend("Asha")
    asha.press("join")
    wait(15, asha)
    asha.press("bots")
    return asha, Party.in_room(queue.current_ranked_room(asha.user))


def test_a_lone_player_who_leaves_finds_the_game_over_and_their_new_rating(lone):
    asha, party = lone
    membership.leave(party.id, asha.user.pk)
    told = asha.reads()
    assert f"Your rating: {asha.user.rating_changes.get().points}" in told
    assert "Join the queue" in told
    assert party.game.players.get(user=asha.user).place == 4


def test_a_lone_player_who_timed_out_can_queue_at_once(lone):
    asha, party = lone
    party.let_the_server_move()
    party.run_out_of_time()
    asha.press("join")
    assert (Ticket.objects.count(), party.game.awaits_rating) == (1, False)


def test_a_game_in_which_they_hold_cards_is_returned_to_and_not_ended(lone):
    asha, party = lone
    Member.objects.update(online=False)
    assert (
        f'href="{party.room.get_absolute_url()}">Go to' in asha.client.get("/ranked/status/").text
    )
    assert party.game.seq == 0


def test_a_page_that_slept_through_its_game_does_not_say_that_nothing_was_lost(lone):
    asha, party = lone
    party.finish()
    told = asha.reads("?was_waiting=0")
    assert "A game was dealt while this page was away" in told
    assert "Nothing was lost" not in told


def test_a_game_that_someone_never_reached_is_explained_to_each_for_an_hour(wait):
    friends = [Friend(name) for name in ("Asha", "Bilal", "Chand", "Dev")]
    party = ranked_game([friend.user for friend in friends])
    late = next(friend for friend in friends if friend.user == party.users[party.state.turn])
    other = next(friend for friend in friends if friend is not late)
    Player.objects.filter(user=late.user).update(is_on_the_way=True)
    party.run_out_of_time()
    assert "because you did not reach the table" in late.reads("?was_waiting=0")
    assert "because someone did not reach the table. It cost you nothing." in other.reads()
    assert not re.search("Nothing was lost|it has ended", late.reads("?was_waiting=0"))
    wait(3601)
    assert "called off" not in late.reads()


def test_someone_out_of_a_game_of_people_is_told_to_wait_and_shown_the_way_back():
    friends = [Friend(name) for name in ("Asha", "Bilal", "Chand", "Dev")]
    party = ranked_game([friend.user for friend in friends])
    (late,) = (friend for friend in friends if friend.user == party.users[party.state.turn])
    party.run_out_of_time()
    assert "You can queue again when it ends. Back to the table" in late.reads()


@pytest.mark.parametrize("watched", [True, False])
def test_bots_keep_their_pace_only_while_someone_is_watching(watched):
    party = Party("Asha", bots=3).start()
    watcher = party.arrive("Bilal", only_watching=True)
    Member.objects.filter(user=watcher).update(online=watched)
    membership.leave(party.id, party.host)
    overdue.make_due_move(party.game.pk, party.game.seq)
    assert (party.game.finished_at is None) == watched
