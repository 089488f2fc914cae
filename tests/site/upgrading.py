"""Rows as the first release stored them, upgraded all at once, since migrating is slow.

Each case stores its rows, yields for the upgrade, and then yields what it finds.
"""

import json
from datetime import timedelta

import time_machine
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import decrypt
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import User
from games.models import ChatMessage, Game, LadderEntry, Rating, RatingChange, Room
from games.moderation.retention import delete_old_chat
from tournaments.clubs import merging
from tournaments.models import Club, ClubPlayer, Entry, Event

RELEASED = [
    ("accounts", "0005_languages"),
    ("games", "0005_languages"),
    ("tournaments", "0001_initial"),
]


def namesakes(add):
    names = ["علي", "علی", "كامران", "Raj२"]
    for name in names:
        add("accounts.User", username=name, username_key=name.casefold())
    yield
    for user in User.objects.all():
        user.save()
    yield [User.objects.named(name).pk for name in [*names, "کامران", "raj2", "على"]]


def two_factor_and_sessions(add):
    keys = []
    for name in ("root", "bilal"):
        user = add("accounts.User", username=name, username_key=name, is_superuser=name == "root")
        session = SessionStore()
        session["_auth_user_id"] = str(user)
        session.create()
        keys.append(session.session_key)
    add("mfa.Authenticator", user_id=user, type="totp", data={"secret": "PLAINSECRET"})
    seed = {"seed": "plainseed", "used_mask": 1}
    add("mfa.Authenticator", user_id=user, type="recovery_codes", data=seed)
    yield
    totp, codes = Authenticator.objects.order_by("pk")
    days = [(Session.objects.get(pk=key).expire_date - timezone.now()).days + 1 for key in keys]
    yield [decrypt(totp.data["secret"]), codes.wrap().get_unused_codes()[0], *days]


def rooms_and_chat(add):
    named = {"named_by_id": add("accounts.User", username="Asha", username_key="asha")}
    flags = [{"lesson": "x"}, {"is_ranked": True}, {"is_ladder": True}, {"event_url": "/e/"}]
    every = [named, {}, *flags, named]
    rooms = [add("games.Room", code=number, **fields) for number, fields in enumerate(every)]
    add("tournaments.ClubRoom", club_id=add("tournaments.Club", name="Ours"), room_id=rooms[-1])

    now, day = timezone.now(), timedelta(days=1)
    add("accounts.Switches", pk=1, retention_from=now - 10 * day)
    member = add("games.Member", room_id=rooms[-1], position=1)
    for age in (90, 5):
        add("games.ChatMessage", room_id=rooms[-1], author_id=member, sent_at=now - age * day)
    yield
    left = []
    for days in (19, 21, 26):
        with time_machine.travel(now + days * day):
            delete_old_chat()
        left.append(ChatMessage.objects.count())
    yield " ".join(Room.objects.get(pk=room).kind_name for room in rooms), left


def clocks(add):
    clock, now = {"turn_seconds": 20, "on_timeout": "play"}, timezone.now()
    add("tournaments.Event", club_id=add("tournaments.Club", name="Theirs"), starts_at=now, **clock)
    room = add("games.Room", code="A", is_ranked=True, **clock)
    game = add("games.Game", room_id=room, show_counts=True, setup={}, snapshot={}, deadline=now)
    for seat, cause in enumerate(["timeout", "choice"]):
        add("games.Player", game_id=game, seat=seat)
        add("games.StoredMove", game_id=game, seq=seat + 1, seat=seat, action="play", cause=cause)
    yield
    rows = Room.objects.get(pk=room), Event.objects.get(club__name="Theirs")
    game = Game.objects.get(room=room)
    yield [
        *(f"{row.turn_seconds} {row.reserve_seconds} {row.on_timeout}" for row in rows),
        game.deadline == now,
        *(f"{p.controller.name} {p.is_on_the_way} {p.cards_by_a_bot}" for p in game.players.all()),
    ]


def ratings(add):
    user, now = add("accounts.User", username="Dua", username_key="dua"), timezone.now()
    add("games.Rating", user_id=user, mu=30, sigma=1.5, points=1700, games=11, last_played_at=now)
    ranked = {"is_ranked": True, "show_counts": True, "setup": {}, "snapshot": {}}
    for games in (10, 11):
        seat = add("games.Player", game_id=add("games.Game", **ranked), seat=0)
        figures = {"mu": 30, "sigma": 1.5, "points": 1700, "gain": 5, "games": games}
        add("games.RatingChange", player_id=seat, user_id=user, played_at=now, **figures)
    unrated = add("games.Game", awaits_rating=True, **ranked)
    for bot, games in (("steady", 4), ("expert", 0)):
        add("games.LadderEntry", bot=bot, version="1", games=games)
    yield
    rating, rows = Rating.objects.get(), RatingChange.objects.order_by("games")
    yield {
        "rating": [rating.skill.points, rating.games_by_order, rating.is_provisional],
        "rows": [[row.is_by_order, row.is_provisional, bool(row.month)] for row in rows],
        "awaiting": Game.objects.get(pk=unrated).is_rated_by_order,
        "to refit": [entry.bot for entry in LadderEntry.objects.filter(is_by_order=True)],
    }


def club_lists(add):
    club, now = add("tournaments.Club", name="Term"), timezone.now()
    users = {n: add("accounts.User", username=n, username_key=n.lower()) for n in ("Omar", "Hina")}
    add("tournaments.Membership", club_id=club, user_id=users["Omar"], role="owner")
    # “@” is by account, “-” withdrew without playing, and “!” played and then withdrew.
    weeks = [
        ["-Zoya", "Zoya 2", "Ali", "Ali 2", "Omar", "Hina", "!Sana", "Sana 2"],
        ["zoya", "-Ali", "Ali 2", "@Omar", "@Hina", "علي", "علی", ""],
    ]
    for names in weeks:
        event = add("tournaments.Event", club_id=club, starts_at=now, status="finished")
        round_ = add("tournaments.Round", event_id=event, number=1, released_at=now)
        table = add("tournaments.Table", round_id=round_, number=1)
        for place, marked in enumerate(names, 1):
            name, mark = marked.lstrip("@-!"), marked[:1]
            entry = add(
                "tournaments.Entry",
                event_id=event,
                name=name,
                user_id=users[name] if mark == "@" else None,
                status="out" if mark in ("-", "!") else "in",
                final_rank=None if mark == "-" else place,
            )
            if mark != "-":
                add("tournaments.Seat", table_id=table, entry_id=entry, position=place)
            if mark in ("-", "!"):
                add("tournaments.LogLine", event_id=event, entry_id=entry, deed="withdrew")
    coming = add("tournaments.Event", club_id=club, starts_at=now, members_only=True)
    barred = {"user_id": users["Hina"], "name": "Hina", "status": "out", "may_rejoin": False}
    removed = add("tournaments.Entry", event_id=coming, **barred)
    add("tournaments.LogLine", event_id=coming, entry_id=removed, deed="withdrew")
    yield

    def places():
        return sorted(
            [line.name, line.user_id is not None, [e.final_rank for e in line.entries.all()]]
            for line in Club.objects.get(pk=club).players.filter(merged_into=None)
        )

    linked = places()
    for line in ClubPlayer.objects.filter(club=club).exclude(merged_into=None):
        merging.split(club, User.objects.get(pk=users["Omar"]), line.pk)
    split = [row for row in places() if row not in linked]
    yield {"linked": linked, "split": split, "rejoins": Entry.objects.get(pk=removed).may_rejoin}


def upgrade():
    """Prints what each case found, by its name."""
    executor = MigrationExecutor(connection)
    theirs = [leaf for leaf in executor.loader.graph.leaf_nodes() if leaf[0] in ("mfa", "sessions")]
    old = executor.migrate([*RELEASED, *theirs]).apps

    def add(model, **fields):
        return old.get_model(model).objects.create(**fields).pk

    every = (namesakes, two_factor_and_sessions, rooms_and_chat, clocks, ratings, club_lists)
    cases = [case(add) for case in every]
    for case in cases:
        next(case)
    call_command("migrate", verbosity=0)
    print(json.dumps({case.__name__: next(case) for case in cases}))
    connection.close()
