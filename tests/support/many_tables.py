"""Thousands of tables in seconds, as rows written in bulk: see `Site.call`."""

import secrets
from contextlib import suppress
from functools import cache, partial
from random import Random

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.engine.record import Record, record_to_json
from games.engine.snapshot import state_to_json
from games.errors import RefusedError
from games.live import play
from games.live.changes import changing_table
from games.live.result_counts import counts_after
from games.models import Cause, Game, Member, Player, Regular, Room, StoredMove
from games.rooms.codes import ALPHABET
from tests.support.processes import wait_until
from tests.support.staging import start_of


@cache
def _positions():
    rng = Random(0)
    return [start_of("any", rng) for _ in range(40)]


def _session_of(user, store):
    data = {
        SESSION_KEY: str(user.pk),
        HASH_SESSION_KEY: user.get_session_auth_hash(),
        BACKEND_SESSION_KEY: "allauth.account.auth_backends.AuthenticationBackend",
    }
    return Session(secrets.token_hex(16), store.encode(data), store.get_expiry_date())


def _deal(rooms):
    """Each game starts somewhere in its course. All but the first at a position copy its moves."""
    games = []
    for number, record in enumerate(_positions()):
        fields = {
            "setup": record_to_json(Record(record.setup)),
            "snapshot": state_to_json(record.last_state()),
            "seq": len(record.moves),
            "counts": counts_after(len(record.moves), record.history()),
        }
        alike = Game.objects.bulk_create(
            Game(room=room, dealer=0, show_counts=True, **fields) for room in rooms[number::40]
        )
        if alike:
            StoredMove.objects.bulk_create(
                StoredMove.of(alike[0], seq, move, Cause.CHOICE)
                for seq, move in enumerate(record.moves, 1)
            )
            _copy_moves(alike[0].pk, [game.pk for game in alike[1:]])
        games += alike
    return {game.room_id: game for game in games}


def _copy_moves(game_id, to_ids):
    columns = "seq, seat, action, cards, cause, made_at"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO games_storedmove (game_id, {columns}) SELECT copy, {columns}"
            " FROM games_storedmove, unnest(%s::bigint[]) copy WHERE game_id = %s",
            [to_ids, game_id],
        )


@transaction.atomic
def open_tables(count):
    """Four signed-in people at each, in a running game. Returns their sessions, by room."""
    batch, store = secrets.token_hex(3), SessionStore()
    names = [f"P{batch} {number}" for number in range(4 * count)]
    users = User.objects.bulk_create(User(username=n, username_key=name_key(n)) for n in names)
    sessions = Session.objects.bulk_create(_session_of(user, store) for user in users)
    codes = set()
    while len(codes) < count:
        codes |= {"".join(Random().choices(ALPHABET, k=6)) for _ in range(count - len(codes))}
        codes -= set(Room.objects.filter(code__in=codes).values_list("code", flat=True))
    rooms = Room.objects.bulk_create(
        Room(code=code, name="Load", take_cards="off", turn_seconds=0) for code in codes
    )
    regulars = Regular.objects.bulk_create(Regular(room=room) for room in rooms for _ in range(4))
    games, seated = _deal(rooms), {"has_chair": True, "seated_since": timezone.now()}
    members = Member.objects.bulk_create(
        Member(room=r.room, regular=r, user=u, name=u.name, position=n % 4, **seated)
        for n, (u, r) in enumerate(zip(users, regulars, strict=True))
    )
    Member.objects.filter(room__in=rooms, position=0).update(is_host=True)
    Player.objects.bulk_create(
        Player(game=games[m.room_id], seat=m.position, member=m, user=m.user, name=m.name)
        for m in members
    )
    keys = [session.session_key for session in sessions]
    return {room.code: keys[4 * number : 4 * number + 4] for number, room in enumerate(rooms)}


def deal_again():
    """Wherever the game is over."""
    playing = Game.objects.filter(finished_at=None).values("room")
    for room_id in Room.objects.awake().exclude(pk__in=playing).values_list("pk", flat=True):
        wait_until(partial(_is_dealt, room_id), "the site to allow new games")


def _is_dealt(room_id):
    """A site that has just been driven hard may call itself full again after a pause."""
    with suppress(RefusedError), changing_table(room_id) as table:
        play.begin_game(table, table.lineup, _positions()[room_id % 40].setup, 0)
        return True
    return False
