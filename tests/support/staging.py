"""Crowds for the load and fault runs, made in a running site's database: see `Site.call`."""

import uuid
from dataclasses import replace
from itertools import pairwise
from random import Random

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games import engine
from games.engine import Action, Move, Phase, Rules
from games.engine.record import Record
from games.live import capacity, play
from games.models import Game, LadderTally, Member, Review, Room, StoredMove
from games.rooms import membership, opening
from tests.support.events import Evening
from tests.support.games import random_game
from tests.support.processes import wait_until
from tournaments.events import control
from tournaments.events.lock import draft_of
from tournaments.events.people import Roll, keep_lines
from tournaments.models import Entry, Event


def sign_in_many(count):
    """Accounts, each with its session's key."""
    batch, people = uuid.uuid4().hex[:5], []
    for number in range(count):
        user, session = User.objects.create_user(f"P{batch} {number}"), SessionStore()
        session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
        session[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
        session.create()
        people.append((user, session.session_key))
    return people


def long_game(rng, moves):
    """Random games are tried until one is still going after so many moves, with cards to spare."""
    for _ in range(20_000):
        setup = engine.deal(Rules(), 4, 0, rng)
        state, made = engine.start(setup), []
        while state.phase is Phase.PLAY and len(made) < moves:
            playable = engine.view_for(state, state.turn).playable
            made.append(Move(state.turn, Action.PLAY, (rng.choice(playable),)))
            state, _ = engine.apply(state, made[-1])
        if state.phase is Phase.PLAY and sum(map(len, state.hands)) >= 12:
            return Record(setup, tuple(made))
    raise AssertionError(f"no game lasted {moves} moves")


def start_of(depth, rng):
    if isinstance(depth, int):
        return long_game(rng, depth)
    whole = random_game(Rules(), 4, rng)
    plays = next((i for i, m in enumerate(whole.moves) if m.action is not Action.PLAY), 60)
    return replace(whole, moves=whole.moves[: rng.randrange(min(plays, len(whole.moves)) or 1)])


def wait_for_room():
    """A site that has just been driven hard deals no game for a few seconds."""
    wait_until(lambda: not capacity.is_site_full(), "the site to allow new games")


@transaction.atomic
def open_tables(count, depth=0, settings=()):
    """Tables of four, `depth` moves into a game, or at "any" depth. Returns name, session, room."""
    wait_for_room()
    people, seated, rng = iter(sign_in_many(4 * count)), [], Random(count)
    records = [start_of(depth, rng) for _ in range(min(count, 40 if depth == "any" else 5))]
    for number in range(count):
        room = Room(name="Load", **{"take_cards": "off", "turn_seconds": 0} | dict(settings))
        with opening.new_table(room) as table:
            for user, session in (next(people) for _ in range(4)):
                membership.add_person(table, user)
                seated.append((user.name, session, room.code))
            record = records[number % len(records)]
            play.begin_game(
                table, table.lineup, record.setup, 0, practice_after=record.moves or None
            )
    return seated


def close_tables():
    now = timezone.now()
    Game.objects.filter(finished_at=None).update(
        finished_at=now, is_aborted=True, deadline=None, wake_at=None
    )
    Member.objects.update(left_at=now, is_host=False)
    Room.objects.update(closed_at=now)


def store_games(total):
    """Copy a finished game, with its room, seats and moves, until so many are stored."""
    game = Game.objects.filter(players__place=1, room__isnull=False).earliest("id")
    first, last = Game.objects.latest("id").pk + 1, Game.objects.latest("id").pk + total
    last -= Game.objects.count()

    def copy(model, where, **changes):
        columns = [
            f.column for f in model._meta.concrete_fields if f.column != "id" or "id" in changes
        ]
        values = ", ".join(changes.get(column, f'"{column}"') for column in columns)
        names = ", ".join(f'"{column}"' for column in columns)
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} "
            f"FROM {model._meta.db_table}, generate_series(%s, %s) n WHERE {where}",
            [first, last],
        )

    with transaction.atomic(), connection.cursor() as cursor:
        copy(Game, f"id = {game.pk}", id="n", key="'copy' || n")
        for model in (game.players.model, StoredMove):
            copy(model, f"game_id = {game.pk}", game_id="n")
        cursor.execute("SELECT setval(pg_get_serial_sequence('games_game', 'id'), %s)", [last])
        cursor.execute("ANALYZE")
    return Game.objects.count()


def lateness_of_timeouts(seconds):
    """With no pauses, a clock starts at the move before."""
    made = list(
        StoredMove.objects.filter(cause="timeout", game__finished_at=None)
        .order_by("game", "seq")
        .values_list("game", "seq", "made_at")
    )
    return [
        (at - earlier).total_seconds() - seconds
        for (game, seq, earlier), (same, after, at) in pairwise(made)
        if (game, seq + 1) == (same, after)
    ]


def ask_for_reviews(count):
    games = Game.objects.filter(players__place=1, reviews=None).order_by("id")[:count]
    for game in games:
        game.reviews.create(seat=0, turns=1)


def work_done():
    return {
        "reviews": Review.objects.filter(due_at=None).count(),
        "ladder games": sum(LadderTally.objects.values_list("games", flat=True)),
    }


def plan_event(players, settings=()):
    """Its first round is drawn. Returns its id, its address and each entrant's session."""
    with transaction.atomic():
        people = sign_in_many(players)
        evening = Evening(0, **{"venue": "online", "capacity": 1000} | dict(settings))
        roll = Roll(evening.event)
        entries = [roll.entry_for(user.name, user) for user, _ in people]
        keep_lines(entries)
        Entry.objects.bulk_create(entries)
    evening.do(control.start)
    return evening.id, evening.url, {user.name: session for user, session in people}


def release_round(event_id):
    event = Event.objects.get(pk=event_id)
    organiser = event.club.memberships.get(role="owner").user
    if draft := draft_of(event):
        control.release(event_id, organiser, draft.pk)


def is_round_in_play(event_id):
    """Or the next has yet to be drawn."""
    event = Event.objects.get(pk=event_id)
    return not (event.is_over or draft_of(event))


def misfortunes_in(event_id):
    moves = StoredMove.objects.filter(game__event_result__table__round__event=event_id)
    return {
        "timed out": moves.filter(cause="timeout").count(),
        "withdrawn": Event.objects.get(pk=event_id).entries.exclude(status="in").count(),
    }


def refresh_statistics():
    """As PostgreSQL does by itself every minute, on a site that has not just been filled."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


@transaction.atomic
def sessions_of_many(count):
    return [session for _, session in sign_in_many(count)]


def timeouts_in(codes):
    return StoredMove.objects.filter(cause="timeout", game__room__code__in=codes).count()
