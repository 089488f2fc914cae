"""Health, metrics and logs."""

import json
import logging
import sys

import pytest
from django.db import OperationalError

from config.ops import health, logs
from games.live import overdue
from tests.support.staff import make_moderator
from tests.support.tables import person, signed_in


@pytest.mark.django_db(transaction=True)
def test_embedded_liveness_needs_the_sweep_and_the_database(client, monkeypatch):
    def checks(status):
        reply = client.get("/health/live")
        assert reply.status_code == status
        return {name: reply.json()["checks"][name] for name in ("database", "sweep")}

    def refuse():
        raise OperationalError

    assert checks(503) == {"database": "up", "sweep": "down"}
    overdue.sweep()
    assert checks(200) == {"database": "up", "sweep": "up"}
    monkeypatch.setattr(health.Pulse.objects, "exists", refuse)
    assert checks(503) == {"database": "down", "sweep": "up"}


def test_metrics_are_for_staff_and_an_empty_token_opens_nothing(db, client):
    assert "getaway_open_sockets" in signed_in(make_moderator("Meher")).get("/metrics").text
    for stranger in (client, signed_in(person("Asha"))):
        reply = stranger.get("/metrics", headers={"Authorization": "Bearer "})
        assert reply.status_code in (302, 403, 404)


@pytest.mark.parametrize("formatter", [logs.PlainFormatter, logs.StructuredFormatter])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("cannot play ('QH', 'TS')", "QH"),
        ("Bearer getaway_abcdefghijklmnopqrstuvwxyz", "abcdefghijk"),
        ("Error: /accounts/password/reset/key/1-secret/", "1-secret"),
        ("no route to postgres://getaway:hunter2@db/getaway", "hunter2"),
        ("Failing row contains (1, pbkdf2_sha256$9$salt$hash)", "salt"),
    ],
)
def test_no_secret_is_logged_in_a_message_or_a_traceback(formatter, text, secret):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("games", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    record.request = text
    line = formatter().format(record)
    assert (secret in line, line.count("[hidden]") >= 2) == (False, True)
    if formatter is logs.StructuredFormatter:
        assert json.loads(line)["levelname"] == "ERROR"
