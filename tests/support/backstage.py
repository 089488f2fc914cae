"""Reads and arranges a running site's database, in a process of its own: see `Site.call`."""

import json
import sys
import traceback
from dataclasses import asdict
from datetime import timedelta
from pkgutil import resolve_name
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from accounts import bots
from accounts.models import BotAccount, CachedValue, User
from games.bots import helper
from games.coach import reviews
from games.engine import PRESETS, Rules, Setup, deal, parse_card
from games.engine.record import record_to_json
from games.ladder import rounds, standings
from games.live import background, play
from games.live.changes import changing_table
from games.models import Game, Rating, Room, StoredMove, Ticket
from games.models.queue import STANDARD_SECONDS
from games.moderation import sanctions
from games.ranked import ledger, queue
from games.ratings.skill import ANCHORS
from games.replays.records import record_of
from games.rooms import chat, hosting, membership
from tests.support.client import unique
from tests.support.events import Evening, someone
from tests.support.staff import guest, make_admin, make_moderator, punish, report_message
from tests.support.tables import Party
from tournaments.clubs import claims, merging, players, series
from tournaments.events.hall import hall_of
from tournaments.models import Entry, Event


def serve():
    """Answers a line of JSON with a line of JSON. Bots are left to the site's own processes."""
    background.run_task_later = lambda *arguments: None
    for line in sys.stdin:
        path, arguments = json.loads(line)
        where, _, name = path.rpartition(".")
        try:
            reply = [resolve_name(f"tests.support.{where or 'backstage'}:{name}")(*arguments), None]
        except Exception:
            reply = [None, traceback.format_exc()]
        connection.close()
        print(json.dumps(reply), flush=True)


def latest_game(code):
    game = Game.objects.filter(room__code=code).latest("id")
    return {
        "record": record_to_json(game.record()),
        "causes": list(game.moves.values_list("cause", flat=True)),
        "names": list(game.players.values_list("name", flat=True)),
        "bots": [bool(bot) for bot in game.players.values_list("bot", flat=True)],
        "places": list(game.players.values_list("place", flat=True)),
    }


def deal_position(code, hands, leader=0):
    """Start a game from chosen hands, in the order in which the members arrived."""
    with changing_table(Room.objects.get(code=code).pk) as table:
        cards = tuple(tuple(map(parse_card, hand.split())) for hand in hands)
        play.begin_game(table, table.lineup, Setup(table.room.rules, cards, leader), dealer=0)


def change_room(code, settings):
    room = Room.objects.get(code=code)
    hosting.change_settings(room.pk, room.members.get(is_host=True).user_id, settings)


def play_ranked_games(name, games):
    """Real ranked games against rated bots, with `baseline` choosing the cards."""
    for _ in range(games):
        with transaction.atomic():
            room = Room.objects.get(code=ranked_game_with_bots(name))
            ledger.rate_game_in(Party.in_room(room).finish().id)


def reach_the_leaderboards(name):
    """Without the thirty or so games that it would take."""
    play_ranked_games(name, 1)
    Rating.objects.filter(user__username=name).update(sigma=1)
    play_ranked_games(name, 2)


def ranked_game_with_bots(name):
    """Returns the code of its room."""
    user = User.objects.get(username=name)
    with transaction.atomic():
        queue.join(user, STANDARD_SECONDS)
        Ticket.objects.filter(user=user).update(joined_at=timezone.now() - timedelta(minutes=1))
        queue.fill_with_bots(user)
    return queue.current_ranked_room(user).code


def set_seconds_left(code, seconds):
    with changing_table(Room.objects.get(code=code).pk) as table:
        table.running.game.deadline = timezone.now() + timedelta(seconds=seconds)
        table.running.game.save()


def pass_idle_time(code, seconds):
    """As if the turn had begun, and any nudge had come, so much earlier."""
    with changing_table(Room.objects.get(code=code).pk) as table:
        game = table.running.game
        game.resumes_at -= timedelta(seconds=seconds)
        game.nudged_at = game.nudged_at and game.nudged_at - timedelta(seconds=seconds)
        game.save()


def stage_events(organiser_name):
    """Events in every state, for looking at. Returns their addresses."""
    organiser = User.objects.get(username=organiser_name)
    options = {"organiser": organiser, "round_count": 2, "cut": 8}
    entering = Evening(5, needs_check_in=True, capacity=4, about="Bring a pack.", **options)
    playing = Evening(13, **options).play_rounds(1).release()
    playing.record(playing.tables[0])
    disputed = playing.tables[1]
    sent = playing.send(disputed)
    # From another phone, or it would take the first one's place.
    playing.send(disputed, [max(seat.entry.name for seat in disputed.seats.all())])
    drawn = Evening(13, **options).play_rounds(3)
    over = Evening(13, **options).play_rounds(4)
    for name in ("Asha", "Bilal"):
        over.club.memberships.create(user=someone(f"{name}{over.id}"), role="asking")
    today = timezone.localdate()
    days = {"first_day": today - timedelta(days=9), "last_day": today + timedelta(days=60)}
    season = over.club.seasons.create(name="Winter term", best=6, **days)
    weekly = Event(club=over.club, name="Friday", starts_at=timezone.now() + timedelta(weeks=1))
    line = over.club.players.first()
    players.add(over.club.pk, organiser, "P01 Khan")
    merging.merge(over.club.pk, organiser, players.add(over.club.pk, organiser, "Po1").pk, line.pk)
    secret = claims.offer(over.club.pk, organiser, line.pk)
    return {
        "line": line.get_absolute_url(),
        "claim": f"{over.club.get_absolute_url()}claim/{secret}/",
        "season": season.get_absolute_url(),
        "series": series.plan(weekly, organiser, 3).get_absolute_url(),
        "entering": entering.url,
        "playing": playing.url,
        "drawn": drawn.url,
        "over": over.url,
        "club": over.club.get_absolute_url(),
        "result": f"{playing.url}tables/{playing.tables[0].pk}/games/1/",
        "clash": f"{playing.url}tables/{disputed.pk}/games/1/clash/?sent={sent.pk}",
        "hall_door": hall_of(playing.event).get_absolute_url(),
        "player": f"{playing.url}players/{playing.tables[1].seats.first().entry_id}/",
    }


def make_staff(name, role="admin"):
    (make_admin if role == "admin" else make_moderator)(name)


def stage_moderation(admin_name):
    """A case, an appeal and a live room, for looking at. Returns their addresses."""
    admin, names = make_admin(admin_name), [unique(name) for name in ("Sana", "Tariq", "Uzma")]
    party = Party(" ".join(names), bots=1, turn_seconds=0).start()
    for index, text in enumerate(["Good luck all", "You are hopeless, give up", "Steady on"]):
        chat.say(party.id, party.users[index].pk, text)
    case = report_message(party.users[0], party.room.messages.get(author=party.member(1))).case
    sanctions.appeal(party.users[1], punish(admin, party.users[1], "warning").pk, "It was a joke.")
    return {
        "case": case.get_absolute_url(),
        "person": f"/mod/people/{party.users[1].pk}/",
        "room": f"/mod/rooms/{party.room.code}/",
        "profile": f"/players/{names[1]}/",
    }


def stage_kept_room(owner_name):
    """A family's room, asleep after two games. Returns its address."""
    party = Party(f"{owner_name} {unique('Nani')} {unique('Bilal')}", is_kept=True, turn_seconds=0)
    party.users.append(guest(unique("Gul")))
    membership.join(party.id, party.users[-1])
    party.start().finish().start().finish()
    for user in party.users:
        membership.leave(party.id, user.pk)
    return {"kept": party.room.get_absolute_url()}


def make_bot(owner_name, name):
    bot = bots.create_bot(someone(owner_name), name)
    return bots.new_token(bot)


def enter_ladder(name):
    """The site's own bots are taken as settled, so that its games are all that the ladder plays."""
    for entry in standings.site_entries().values():
        entry.mu, entry.margin, entry.games = ANCHORS[entry.bot], 0.1, 5000
        entry.save()
    BotAccount.objects.filter(user__username=name).update(in_ladder=True)


def seats_that_moved_on_the_ladder():
    moves = StoredMove.objects.filter(game__room__kind_name="ladder", cause="choice")
    return len(set(moves.values_list("seat", flat=True)))


def stage_bots(owner_name):
    """A few real rounds, a bot account and a review, for looking at. Returns their addresses."""
    entries = standings.site_entries()
    while min(entry.games for entry in entries.values()) < standings.RANKED_AFTER:
        rounds.play_round(entries)
    standings.rate()
    replay = stage_review(owner_name)
    reviews.request(Game.objects.get(key=replay.split("/")[2]), 0)
    reviews.work_through_due()
    helper.PATIENT.stop()
    bots.create_bot(someone(owner_name), unique("Chidiya"))
    return {"entry": entries["expert"].get_absolute_url(), "review": f"{replay}?seat=0&coach=1"}


def stage_review(name):
    """A finished game in which this person played at random. Returns its replay's address."""
    party = Party(name, bots=3, take_cards="off", turn_seconds=0)
    with transaction.atomic():
        with changing_table(party.id) as table:
            play.begin_game(table, table.lineup, deal(Rules(), 4, 0, Random(3)), dealer=0)
        return party.play_to_the_end().game.get_absolute_url()


def revoke_token(name):
    bots.revoke_token(BotAccount.objects.get(user__username=name))


def populate_release():
    """A little of everything that a site stores. Returns its games' records."""
    with transaction.atomic():  # Nothing is listening, so nothing is sent until the end.
        admin = someone("Asha")
        play_ranked_games(admin.name, 2)
        stage_moderation("Meher")
        for preset in PRESETS.values():
            Party(unique("Bilal"), bots=3, turn_seconds=0, **asdict(preset)).start()
        for game in Game.objects.filter(finished_at=None):
            Party.in_room(game.room).finish()
        evening = Evening(7, admin, venue="online", round_count=2).start()
        evening.arrive().play_all().release().arrive().play_all()
        stage_bots(admin.name)
    return [json.dumps(record_of(game)) for game in Game.objects.filter(room__isnull=False)]


def play_on_from_a_release():
    """One more ranked game for the player whom `populate_release` rated."""
    play_ranked_games("Asha", 1)
    change, (games, differing) = someone("Asha").rating_changes.latest("games"), ledger.recompute()
    return {"points before": change.points - change.gain, "recomputed": [games, list(differing)]}


def forget_guesses():
    CachedValue.objects.all().delete()


def connections_ever_opened():
    with connection.cursor() as cursor:
        cursor.execute("SELECT sessions FROM pg_stat_database WHERE datname = current_database()")
        return cursor.fetchone()[0]


def stage_hall(organiser_name, players):
    """Round 1 with real cards, where some names are long."""
    organiser = User.objects.get(username=organiser_name)
    evening = Evening(0, organiser, round_count=2, capacity=players)
    names = ["Muhammad Abdul Rehman Chaudhry", *["Simran Kaur", "Bilal", "عائشہ صدیقی"] * 4]
    Entry.objects.bulk_create(
        Entry(event_id=evening.id, name=f"{names[seed % len(names)]} {seed}", given_seed=seed)
        for seed in range(1, players + 1)
    )
    evening.start()
    return {"event": evening.url, "hall_door": hall_of(evening.event).get_absolute_url()}
