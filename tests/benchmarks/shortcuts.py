"""What each way round Django's or Channels' usual one saves, in CPU time."""

import asyncio
import os
import tempfile
import time

import django

TIMES = 3000


def cpu_ms_each(work):
    started = time.process_time()
    work()
    return round((time.process_time() - started) * 1000 / TIMES, 3)


def storing_a_move():
    from django.db import transaction

    from games.engine import Action, Move, Rules, deal
    from games.engine.record import Record
    from games.live.play import _MOVING
    from games.live.rows import insert_row, update_row
    from games.models import Cause, Game, StoredMove

    def stored_by(insert, update):
        game = Game.create_from(Record(deal(Rules(), 4, 0)), show_counts=True)

        @transaction.atomic
        def store():
            for seq in range(TIMES):
                insert(StoredMove.of(game, seq, Move(0, Action.PLAY, ("AS",)), Cause.CHOICE))
                update(game, _MOVING)

        return cpu_ms_each(store)

    return {
        "live/rows.py": stored_by(insert_row, update_row),
        "save()": stored_by(StoredMove.save, lambda game, names: game.save(update_fields=names)),
    }


def hearing_a_message():
    from channels.generic.websocket import AsyncWebsocketConsumer

    from games.sockets.base import SiteConsumer

    def heard_by(consumer):
        inbox = [{"type": "websocket.disconnect", "code": 1000}]
        inbox += [{"type": "websocket.receive", "text": "{}"}] * TIMES

        async def receive():
            await asyncio.sleep(0)
            return inbox.pop() if inbox else await asyncio.Future()

        return cpu_ms_each(lambda: asyncio.run(consumer.as_asgi()({}, receive, None)))

    return {"sockets/base.py": heard_by(SiteConsumer), "stock": heard_by(AsyncWebsocketConsumer)}


def measure():
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GETAWAY_DATA=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        return {"ms to store a move": storing_a_move(), "ms for a message": hearing_a_message()}
