"""Bot accounts, and bots for the arena to load by name."""

import json

from django.utils import timezone
from websockets.sync.client import connect

from accounts import bots
from accounts.models import BotAccount


def connected_bot(owner, name="Chidiya", **settings):
    bot = bots.create_bot(owner, name)
    bots.new_token(bot)
    BotAccount.objects.filter(pk=bot.pk).update(seen_at=timezone.now(), **settings)
    return BotAccount.objects.get(pk=bot.pk)


class BotSocket:
    def __init__(self, site, token, query=""):
        address = f"{site.url.replace('http', 'ws')}/ws/bot/v1/{query}"
        headers = {"Authorization": f"Bearer {token}"}
        self.connection = connect(address, additional_headers=headers, proxy=None, legacy=True)

    def next(self, kind):
        while (message := json.loads(self.connection.recv(60)))["type"] != kind:
            pass
        return message

    def answer(self, turn, **move):
        self.connection.send(json.dumps({"game": turn["game"], "seq": turn["seq"]} | move))
