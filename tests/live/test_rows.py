"""The short ways of storing a move and of running a socket do what the usual ways do."""

import asyncio

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.engine import Action, Move
from games.live.rows import insert_row, update_row
from games.models import Cause, Game, StoredMove
from games.sockets.base import SiteConsumer
from tests.support.tables import Party


def test_rows_are_stored_as_save_would_store_them(sent):
    game, other = (
        Party(turn_seconds=timer).deal("QH 5C", "2H 6C", "KH 7C").game for timer in (30, 0)
    )
    move = StoredMove.of(game, 1, Move(0, Action.PLAY, ("QH",)), Cause.TIMEOUT)
    insert_row(move)
    assert model_to_dict(game.moves.get(), exclude=["id"]) == model_to_dict(move, exclude=["id"])

    game.queued_takes, game.wake_at, game.deadline, game.seq = [[0, 1]], timezone.now(), None, 9
    update_row(game, ("queued_takes", "wake_at", "deadline"))
    assert model_to_dict(Game.objects.get(pk=game.pk)) == model_to_dict(game) | {"seq": 0}
    assert model_to_dict(Game.objects.get(pk=other.pk)) == model_to_dict(other)


def test_a_socket_acts_on_one_message_at_a_time_and_is_released_however_it_ends():
    heard = []

    class Slow(SiteConsumer):
        async def receive(self, text_data):
            self.deliver({"type": "news"})
            await asyncio.sleep(0)
            heard.append(text_data)

        async def news(self, message):
            heard.append("news")

        def release(self):
            heard.append("released")

    async def talk():
        yield {"type": "websocket.receive", "text": "move"}
        while "news" not in heard:
            await asyncio.sleep(0)
        raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        asyncio.run(Slow.as_asgi()({}, talk().__anext__, None))
    assert heard == ["move", "news", "released"]
