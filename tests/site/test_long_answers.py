"""A long answer, from the view that makes it to a reader who is slow, or who loses it."""

import asyncio
import json
import zlib
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import connection
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from config.connections import SizedChannel
from config.pages import Pages
from games.profiles import export
from tests.support import histories
from tests.support.staging import sign_in_many

END = b"0\r\n\r\n"


class SlowLine(StringTransport):
    """It asks for a pause after every write, as a full socket does."""

    def writeSequence(self, data):  # noqa: N802
        super().writeSequence(data)
        self.producer.pauseProducing()


@pytest.fixture
def download():
    """Ten pieces have been made, of which the reader has taken one."""
    channel, line, clock = SizedChannel(), SlowLine(), Clock()
    server = Mock(proxy_forwarded_address_header=None, request_buffer_size=8192, server_name="")
    channel.factory, channel.callLater = Mock(server=server), clock.callLater
    channel.makeConnection(line)
    channel.dataReceived(b"GET / HTTP/1.1\r\nHost: x\r\nDaphne-Root-Path: /elsewhere\r\n\r\n")
    request = channel.requests[0]
    assert b"daphne-root-path" not in dict(request.clean_headers)
    assert request.root_path is server.root_path
    request.handle_reply({"type": "http.response.start", "status": 200})
    for letter in b"GHIJKLMNOP":
        piece = bytes([letter]) * 2**16
        request.handle_reply({"type": "http.response.body", "body": piece, "more_body": True})
    return SimpleNamespace(request=request, channel=channel, line=line, clock=clock)


def test_a_slow_reader_is_sent_a_piece_at_a_time_and_gets_it_all(download):
    download.request.handle_reply({"type": "http.response.body"})
    for pieces in range(1, 11):
        assert len(download.line.value()) // 2**16 == pieces
        assert not download.line.value().endswith(END)
        download.clock.advance(100)
        download.channel.resumeProducing()
    lines = download.line.value().split(b"\r\n")
    assert [line for line in lines if len(line) > 999] == [
        bytes([x]) * 2**16 for x in b"GHIJKLMNOP"
    ]
    assert download.line.value().endswith(END)
    assert not download.line.disconnecting


@pytest.mark.parametrize("fault", ["its maker fails", "its reader stops"])
def test_an_answer_that_is_cut_short_never_looks_whole(download, fault):
    spool = download.request._spool
    if fault == "its maker fails":
        download.request.handle_exception(ValueError())
    else:
        download.clock.advance(120)
    download.request.handle_reply({"type": "http.response.body"})
    download.channel.resumeProducing()
    assert download.line.disconnecting
    assert spool.closed
    assert not download.line.value().endswith(END)


@pytest.mark.django_db(transaction=True)
def test_a_download_is_one_gzip_stream_that_is_made_only_while_its_reader_stays(sent, monkeypatch):
    monkeypatch.setattr(export, "_BATCH", 2)
    ((user, session),) = sign_in_many(1)
    histories.give_history(user, 9, histories.ranked_people(4), with_moves=True)
    made, records_of = [], export.records_of

    def noting(games):
        made.append(connection.in_atomic_block)
        return records_of(games)

    async def fetch(*, stays):
        heard, pieces = asyncio.Queue(), []
        heard.put_nowait({"type": "http.request"})

        async def send(message):
            pieces.append(message.get("body", b""))
            if not stays:
                heard.put_nowait({"type": "http.disconnect"})
                await asyncio.sleep(0)

        headers = {
            "host": "testserver",
            "cookie": f"sessionid={session}",
            "accept-encoding": "gzip",
        }
        scope = {"type": "http", "method": "GET", "path": "/games/all.jsonl"}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
        await Pages()(scope, heard.get, send)
        return b"".join(pieces)

    monkeypatch.setattr(export, "records_of", noting)
    # A browser reads only the first of several gzip streams, and so does this.
    lines = zlib.decompressobj(31).decompress(asyncio.run(fetch(stays=True))).splitlines()
    assert [json.loads(line)["id"] for line in lines] == [
        *user.seats.order_by("game_id").values_list("game__key", flat=True)
    ]
    assert made == [False] * 5
    asyncio.run(fetch(stays=False))
    assert len(made) == 5
