"""What each way round Django's or Channels' usual one saves, in CPU time."""

import asyncio
import os
import tempfile
import time

import django

from config.data_folder import SQLITE
from tests.support.schemas import copy_sqlite_to

TIMES = 3000


def cpu_ms_each(work):
    started = time.process_time()
    work()
    return round((time.process_time() - started) * 1000 / TIMES, 3)


def storing_a_move():
    from django.db import transaction

    from games.engine import Action, Move, Rules, deal
    from games.engine.record import Record
    from games.live.rows import insert_row, update_row
    from games.models import Cause, Game, StoredMove

    def stored_by(insert, update):
        game = Game.create_from(Record(deal(Rules(), 4, 0)), show_counts=True)

        @transaction.atomic
        def store():
            for seq in range(TIMES):
                insert(StoredMove.of(game, seq, Move(0, Action.PLAY, ("AS",)), Cause.CHOICE))
                update(game, Game.MOVING)

        return cpu_ms_each(store)

    return {
        "live/rows.py": stored_by(insert_row, update_row),
        "save()": stored_by(StoredMove.save, lambda game, names: game.save(update_fields=names)),
    }


def drawing_a_seat():
    from django.template import Context, Engine

    from games.display.compiling import compiled
    from games.tableview.seats import seats_before_a_deal
    from games.tableview.sight import Sitter

    seat = seats_before_a_deal([Sitter("Asha")], 0, 4, anticlockwise=False)[0] | {"count": 13}
    template = Engine.get_default().get_template("table/seat.html")

    def drawn_by(draw):
        return cpu_ms_each(lambda: [draw(seat) for _ in range(TIMES)])

    return {
        "display/compiling.py": drawn_by(compiled("table/seat.html")),
        "render()": drawn_by(lambda data: template.render(Context(data))),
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
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GETAWAY_DATA=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        copy_sqlite_to(f"{data}/{SQLITE}")
        return {
            "ms to store a move": storing_a_move(),
            "ms to draw a seat": drawing_a_seat(),
            "ms for a message": hearing_a_message(),
        }
