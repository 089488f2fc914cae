"""The floor: a bare Channels consumer that echoes to its table, in the same server and layer."""

import sys

import django
from channels.generic.websocket import AsyncWebsocketConsumer


class Echo(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        # As the site's consumers do, it skips the visit to Channels' database thread.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self):
        self.groups = [f"floor.{self.scope['path'].split('/')[-2]}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send('{"version": 1}')

    async def receive(self, text_data):
        await self.channel_layer.group_send(self.groups[0], {"type": "echo", "text": text_data})

    async def echo(self, event):
        await self.send(event["text"])


class DirectEcho(Echo):
    """The same, with the site's own short way of writing a frame."""

    async def echo(self, event):
        await self.base_send({"type": "websocket.send", "text": event["text"], "directly": True})


if __name__ == "__main__":
    django.setup()
    from config.server import SiteServer

    server = SiteServer("127.0.0.1", int(sys.argv[1]), lambda port: print("ready", flush=True))
    echo = DirectEcho if "directly" in sys.argv else Echo
    server.application, server.start_loops = echo.as_asgi(), lambda: None
    server.run()
