"""A room's updates skip Redis for just as long as no other process listens to that room."""

import asyncio
from contextlib import suppress

import pytest
from redis import Redis as Client
from redis import RedisError

from config.layer import RedisChannelLayer
from tests.support.crowd import until
from tests.support.processes import Redis


class WebProcess:
    def __init__(self, server):
        self.layer, self.heard, self._sent = RedisChannelLayer(hosts=[server.url]), [], 0

    async def join(self):
        self.channel = channel = await self.layer.new_channel()
        await self.layer.group_add("room", channel)
        self._listening = asyncio.create_task(self._listen(channel))
        return self

    async def _listen(self, channel):
        while True:
            self.heard.append((await self.layer.receive(channel))["number"])

    async def post(self, *, may_be_lost=True):
        self._sent += 1
        with suppress(RedisError):
            await self.layer.group_send("room", {"number": self._sent, "may_be_lost": may_be_lost})
        await asyncio.sleep(0.01)
        return self._sent

    async def post_until(self, condition):
        while not condition():
            await self.post()

    @property
    def shard(self):
        return self.layer._get_shard(self.layer._get_group_channel_name("room"))

    def is_alone(self):
        return self.shard.is_alone_in(self.layer._get_group_channel_name("room"))

    async def settle(self):
        """Alone for good: all that it had published, even word of its joining, has come back."""
        await self.post_until(self.is_alone)
        await self.shard.publish(self.channel, self.layer.serialize({"number": 0}))
        await until(lambda: 0 in self.heard, "its own message")
        self.heard.remove(0)
        await self.post_until(self.is_alone)
        return self

    def heard_its_own_once_and_in_order(self):
        return self.heard == list(range(1, self._sent + 1))


@pytest.fixture
def server(tmp_path):
    yield (server := Redis(tmp_path))
    server.kill()


def run(story):
    asyncio.run(asyncio.wait_for(story, 20))  # Before being alone would lapse by itself.


def published(server):
    with Client.from_url(server.url) as client:
        return client.info("commandstats")["cmdstat_publish"]["calls"]


def test_only_what_may_be_lost_skips_redis_and_only_until_another_process_joins(server):
    async def story():
        first = await (await WebProcess(server).join()).settle()
        before = published(server)
        for may_be_lost in (True, True, False, True):
            await first.post(may_be_lost=may_be_lost)
        assert published(server) == before + 1

        second = await WebProcess(server).join()
        await first.post_until(lambda: len(second.heard) > 10)
        assert second.heard == list(range(second.heard[0], second.heard[-1] + 1))
        assert first.heard_its_own_once_and_in_order()

        await second.layer.flush()
        await first.post_until(first.is_alone)
        await first.layer.flush()

    run(story())


def test_a_process_that_joins_is_sent_the_last_post_that_it_may_have_missed(server):
    async def story():
        first = await (await WebProcess(server).join()).settle()
        await first.post()
        last = await first.post()
        await first.post(may_be_lost=False)
        second = await WebProcess(server).join()
        await until(lambda: second.heard, "the post that was held back")
        assert second.heard == [last]
        assert first.heard_its_own_once_and_in_order()
        for each in (first, second):
            await each.layer.flush()

    run(story())


def test_a_process_that_failed_to_join_does_not_take_another_for_itself(server):
    async def story():
        first = WebProcess(server)
        first.layer.groups[first.layer._get_group_channel_name("room")] = set()  # As it is left.
        second = await (await WebProcess(server).join()).settle()
        second.heard.clear()
        numbers = [await first.post() for _ in range(3)]
        await until(lambda: second.heard == numbers, "every post")
        assert not first.is_alone()
        for each in (first, second):
            await each.layer.flush()

    run(story())


def test_a_process_that_listens_again_after_a_break_is_not_left_out(server):
    async def story():
        first = await WebProcess(server).join()
        await first.post_until(first.is_alone)
        second = await WebProcess(server).join()
        await first.post_until(lambda: second.heard)
        server.kill()
        await first.post()
        server.start()
        after_the_break = await first.post()
        await first.post_until(lambda: second.heard[-1] > after_the_break + 10)
        assert first.heard_its_own_once_and_in_order()
        for each in (first, second):
            await each.layer.flush()

    run(story())
