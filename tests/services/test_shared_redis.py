"""A Redis that other sites use too, or that is reached over TLS."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import trustme
from celery import Celery
from channels_redis.pubsub import RedisPubSubChannelLayer
from kombu.exceptions import OperationalError
from redis import ConnectionError as RedisConnectionError

from config.layer import RedisChannelLayer
from tests.support.environment import settings_from
from tests.support.processes import Redis, free_port


@contextmanager
def broker(found):
    with Celery(set_as_current=False, fixups=[]) as app:
        app.config_from_object({k: v for k, v in found.items() if k.isupper()}, namespace="CELERY")
        with app.connection_for_write() as connection:
            yield connection.ensure_connection(max_retries=0)


def heard_by_first(*sites):
    """Each posts its number to the same room, the first one last."""

    async def listen():
        layers = [
            RedisPubSubChannelLayer(**s["CHANNEL_LAYERS"]["default"]["CONFIG"]) for s in sites
        ]
        try:
            channel = await layers[0].new_channel()
            await layers[0].group_add("room-1", channel)
            while True:  # A subscription takes a moment to begin.
                for number, layer in reversed(list(enumerate(layers))):
                    await layer.group_send("room-1", {"from": number})
                if not layers[0].channels[channel].empty():
                    break
            for number, layer in reversed(list(enumerate(layers))):
                await layer.group_send("room-1", {"from": number, "is_last": not number})
            heard = [await layers[0].receive(channel)]
            while not heard[-1].get("is_last"):
                heard.append(await layers[0].receive(channel))
            return {message["from"] for message in heard}
        finally:
            for layer in layers:
                await layer.flush()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(listen(), 30)).result()


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    folder, authority, port = tmp_path_factory.mktemp("redis"), trustme.CA(), free_port()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "own")
    certificate = ("--tls-cert-file", "own", "--tls-key-file", "own")
    server = Redis(folder, "--tls-port", port, *certificate, "--tls-auth-clients", "no")
    server.tls_port, server.authority = port, folder / "authority.pem"
    yield server
    server.kill()


def test_messages_that_are_sent_together_arrive_in_order_though_one_sender_gives_up(redis):
    async def listen():
        layer = RedisChannelLayer(hosts=[redis.url], prefix="together")
        channel = await layer.new_channel()
        await layer.group_add("room-1", channel)
        while layer.channels[channel].empty():  # A subscription takes a moment to begin.
            await layer.group_send("room-1", {})
        sending = [asyncio.create_task(layer.group_send("room-1", {"n": n})) for n in range(200)]
        await asyncio.sleep(0)
        sending.pop(7).cancel()
        await asyncio.gather(*sending)
        heard = []
        while 199 not in heard:
            heard += (await layer.receive(channel)).values()
        await layer.flush()
        return heard

    assert asyncio.run(asyncio.wait_for(listen(), 30)) == [n for n in range(200) if n != 7]


def test_sites_on_one_redis_hear_only_themselves(redis):
    def site(number, database, user="getaway"):
        url = f"postgres://{user}@127.0.0.1:1/{database}"
        return settings_from("services", REDIS_URL=f"{redis.url[:-1]}{number}", DATABASE_URL=url)

    ours, our_worker = site(0, "ours"), site(0, "ours", user="worker")
    strangers = [site(1, "ours"), site(0, "theirs")]
    assert heard_by_first(ours, our_worker, *strangers) == {0, 1}

    with ExitStack() as stack:
        mine, workers, *theirs = (
            stack.enter_context(stack.enter_context(broker(found)).SimpleQueue("timers"))
            for found in (ours, our_worker, *strangers)
        )
        mine.put("sweep")
        for queue in theirs:
            with pytest.raises(queue.Empty):
                queue.get_nowait()
        assert workers.get_nowait().payload == "sweep"


@pytest.mark.parametrize("trusted_by", ["the system", "the address"])
def test_a_trusted_certificate_is_accepted(redis, monkeypatch, trusted_by):
    url = f"rediss://127.0.0.1:{redis.tls_port}/0"
    if trusted_by == "the system":
        monkeypatch.setenv("SSL_CERT_FILE", str(redis.authority))
    else:
        url += f"?ssl_ca_certs={redis.authority}"
    found = settings_from("services", REDIS_URL=url)
    with broker(found) as connection:
        assert connection.default_channel.client.ping()
    assert heard_by_first(found) == {0}


@pytest.mark.parametrize(
    "address", ["127.0.0.1:{port}/0", "localhost:{port}/0?ssl_ca_certs={authority}"]
)
def test_a_strangers_certificate_or_one_for_another_name_is_refused(redis, address):
    url = f"rediss://{address}".format(port=redis.tls_port, authority=redis.authority)
    found = settings_from("services", REDIS_URL=url)
    with pytest.raises(OperationalError, match="certificate verify failed"), broker(found):
        pass
    with pytest.raises(RedisConnectionError, match="certificate verify failed"):
        heard_by_first(found)
