import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import StaffAction
from games.errors import ForbiddenError, RefusedError
from games.live import overdue, pausing
from games.models import Game, Rating
from games.moderation.room_tools import Intervention
from games.ranked import ledger, queue
from games.rooms import chat, hosting, membership
from tests.support.events import Evening, someone
from tests.support.staff import make_moderator
from tests.support.tables import Party, ranked_game, signed_in, site_is_up
from tournaments.events import progress

HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")


def tools(actor, party):
    return Intervention(actor, party.id, "Cooling off")


def heard_by(party, index):
    table = party.table
    return [item["spoken"] for item in chat.history_for(table, table.member(party.users[index].pk))]


def test_neither_console_nor_admin_site_changes_with_the_hidden_cards(admin):
    party, client = Party(allow_spectators=False), signed_in(admin)

    def pages(*hands):
        party.deal(*hands).move("0 QH")
        membership.leave(party.id, party.users[1].pk)
        urls = [
            f"/mod/rooms/{party.room.code}/",
            f"/admin/games/game/{party.game.pk}/change/",
            "/admin/games/storedmove/",
        ]
        return "".join(client.get(url).text for url in urls)

    text = pages(*HANDS)
    assert "Queen of Hearts" in text
    for card, name in (
        ("2H", "Two of Hearts"),
        ("6C", "Six of Clubs"),
        ("KH", "King of Hearts"),
        ("9S", "Nine of Spades"),
    ):
        assert not re.search(rf"\b{card}\b|{name}", text)
    move = party.game.moves.last()
    assert client.get(f"/admin/games/storedmove/{move.pk}/change/").status_code == 302
    assert client.get("/admin/games/game/?snapshot__icontains=KH").status_code == 400


def test_a_pause_stops_the_clock_the_players_and_the_bots(mod):
    party = Party("Asha Bilal", bots=1).deal(*HANDS)
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=12))
    tools(mod, party).set_paused(party.game.key, paused=True)
    assert "The game is paused" in party.seen_by(0)["html"]["staff-note"]
    with pytest.raises(RefusedError, match="paused"):
        party.move("0 QH")
    with time_machine.travel(timezone.now() + timedelta(minutes=10)):
        site_is_up()
        overdue.enforce_deadline(party.id)
        tools(mod, party).set_paused(party.game.key, paused=False)
        assert 11_000 < party.seen_by(0)["clock"]["left"] <= 12_000
    party.move("0 QH, 1 2H")
    tools(mod, party).set_paused(party.game.key, paused=True)
    overdue.make_due_move(party.game.pk, party.game.seq)
    assert party.game.seq == 2
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        pausing.end_forgotten_pauses()
    assert party.play_to_the_end().game.finished_at


def test_a_host_cannot_end_a_pause_that_a_moderator_has_taken_over(mod):
    party = Party().deal(*HANDS)
    party.send(0, "pause")
    left = party.game.time_left
    tools(mod, party).set_paused(party.game.key, paused=True)
    party.send(0, "pause")
    with pytest.raises(RefusedError, match="moderator"):
        party.send(0, "resume")
    assert (party.buttons_of(0), party.game.time_left) == ([], left)


def test_someone_removed_during_a_pause_drops_when_it_ends(mod):
    party = Party().deal(*HANDS)
    tools(mod, party).set_paused(party.game.key, paused=True)
    tools(mod, party).remove(party.member(0).pk)
    assert party.game.seq == 0
    tools(mod, party).set_paused(party.game.key, paused=False)
    assert party.game.moves.get().action == "drop"
    with pytest.raises(RefusedError, match="removed you from this room: Cooling off"):
        membership.join(party.id, party.users[0])
    tools(mod, party).readmit(party.member(0).pk)
    membership.join(party.id, party.users[0])


def test_an_aborted_ranked_game_changes_no_rating_and_frees_its_players(mod):
    party = ranked_game([someone(name) for name in "ABCD"])
    tools(mod, party).abort(party.game.key)
    ledger.rate_finished_games()
    assert set(Rating.objects.values_list("points", "games")) == {(1500, 0)}
    assert ledger.recompute() == (0, set())
    assert "Play another ranked game" in party.seen_by(0)["html"]["between"]
    assert signed_in(mod).get(party.game.get_absolute_url()).status_code == 200
    queue.join(party.users[0], 20)


def test_deleting_a_message_and_muting_can_be_undone(mod):
    party = Party()
    chat.say(party.id, party.host, "rude")
    message = party.room.messages.get()
    tools(mod, party).set_hidden(message.pk, hidden=True)
    tools(mod, party).set_muted(party.member(0).pk, muted=True)
    assert heard_by(party, 1) == []
    membership.leave(party.id, party.host)
    membership.join(party.id, party.users[0])
    with pytest.raises(RefusedError, match="muted you"):
        chat.say(party.id, party.host, "again")
    tools(mod, party).set_hidden(message.pk, hidden=False)
    tools(mod, party).set_muted(party.member(0).pk, muted=False)
    chat.say(party.id, party.host, "sorry")
    assert len(heard_by(party, 1)) == 2
    assert set(StaffAction.objects.values_list("actor_name", "target_name", "reason")) == {
        ("Meher", "Asha", "Cooling off")
    }


def test_a_notice_a_new_name_a_lock_and_closing(mod):
    party = Party().start()
    tools(mod, party).post_notice("Be kind")
    tools(mod, party).rename("Rude", "A table")
    tools(mod, party).set_locked(locked=True)
    assert "Be kind" in party.seen_by(1)["html"]["staff-note"]
    with pytest.raises(RefusedError, match="it stays"):
        hosting.change_settings(party.id, party.host, {"name": "Rude"})
    with pytest.raises(RefusedError, match="locked"):
        party.arrive("Dua")
    tools(mod, party).close()
    assert party.game.is_aborted
    assert (
        "closed this room: Cooling off"
        in signed_in(party.users[0]).get(party.room.get_absolute_url()).text
    )


def test_nobody_moderates_their_own_game_or_an_admin(mod, admin):
    party = Party("Meher Amna Chand").start()
    for actor in (mod, admin):
        with pytest.raises(ForbiddenError, match="playing in this game"):
            tools(actor, party).abort(party.game.key)
    with pytest.raises(ForbiddenError, match="Only an admin"):
        tools(make_moderator("Omar"), party).remove(party.member(1).pk)


@pytest.mark.parametrize(
    "deed", ["notice", "mute", "remove", "rename", "lock", "close", "pause", "abort"]
)
def test_a_tournament_copes(mod, settings, deed):
    settings.TABLE_PAUSE_FACTOR = 0
    evening = Evening(4, venue="online", round_count=1, games_per_round=2).start().arrive()
    party = Party.in_room(evening.tables[0].room)
    acting, key, member = tools(mod, party), party.game.key, party.member(0).pk
    {
        "notice": lambda: acting.post_notice("Be kind"),
        "mute": lambda: acting.set_muted(member, muted=True),
        "remove": lambda: acting.remove(member),
        "rename": lambda: acting.rename("", "Top table"),
        "lock": lambda: acting.set_locked(locked=True),
        "close": acting.close,
        "pause": lambda: [acting.set_paused(key, paused=each) for each in (True, False)],
        "abort": lambda: acting.abort(key),
    }[deed]()
    for _ in range(3):
        progress.sweep()
        evening.wait_out_the_grace().play_all()
    assert evening.event.status == "finished"
    assert [result.was_played for result in evening.tables[0].results.all()] == [
        deed != "close"
    ] * 2


def test_an_entrant_on_the_staff_cannot_watch_another_duplicate_table(sent, settings):
    settings.TABLE_PAUSE_FACTOR = 0
    evening = Evening(8, venue="online", is_duplicate=True).start().arrive()
    mine, other = evening.tables
    client = signed_in(make_moderator(mine.seats.first().entry.name))
    page = client.get(f"/mod/rooms/{other.room.code}/").text
    assert ("entrants may not watch" in page, 'id="trick"' in page) == (True, False)


def test_an_organiser_is_not_staff(mod):
    evening, party = Evening(0), Party()
    evening.club.rooms.create(room=party.room)
    own = tools(evening.organiser, party)
    with pytest.raises(RefusedError, match="does not allow"):
        own.post_notice("chutiya")
    own.post_notice("Chai is ready")
    assert "Club organiser:" in party.seen_by(0)["html"]["staff-note"]
    tools(mod, party).set_locked(locked=True)
    with pytest.raises(ForbiddenError, match="staff have acted"):
        own.set_locked(locked=False)


def test_a_moderator_does_not_moderate_an_event_that_they_entered(sent):
    evening = Evening(8, venue="online").start()
    with pytest.raises(ForbiddenError, match="entered in this event"):
        tools(make_moderator("P01"), Party.in_room(evening.tables[1].room)).close()
