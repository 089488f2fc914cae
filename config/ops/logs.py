"""Log formats. Whatever an error quotes, no card, password or token is written."""

import logging
import math
import re
import time

from pythonjsonlogger.json import JsonFormatter

from accounts import disk

_SECRETS = re.compile(
    r"""
      (?<=/first-admin/)[^/\s"]+ | (?<=/confirm-email/)[^/\s"]+ | (?<=/reset/key/)[^/\s"]+
    | getaway_[\w-]{20,}                                   # a bot's token
    | (?<=://)[^/\s"]*(?=@)                                # the user and password in a URL
    | \b(?:pbkdf2_\w+|argon2|scrypt|md5)\$[^\s",)]+        # a password's hash
    | (?<=Failing\ row\ contains\ ).* | (?<=DETAIL:\ \ Key\ ).*   # PostgreSQL, quoting a row
    | \b[2-9TJQKA][SHDC]\b                                 # a card
    """,
    re.VERBOSE,
)


def redacted(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class FullDiskFilter(logging.Filter):
    """Every sweep would fail on a full disk, and its tracebacks would bury the cause."""

    _SAID_EVERY_SECONDS = 60
    _said_at = -math.inf

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.exc_info and disk.explains(record.exc_info[1])):
            return True
        if time.monotonic() - self._said_at < self._SAID_EVERY_SECONDS:
            return False
        self._said_at = time.monotonic()
        record.msg = "The disk is full, so nothing can be saved. Games go on when there is room."
        record.args = record.exc_info = record.exc_text = None
        return True


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class StructuredFormatter(JsonFormatter):
    """One object a line. Extras are left out: Django's hold the request, and Celery's arguments."""

    _KEPT = ("timestamp", "levelname", "name", "process", "message", "exc_info", "status_code")

    def __init__(self) -> None:
        super().__init__(["levelname", "name", "process", "message"], timestamp=True)

    def process_log_record(self, log_data: dict[str, object]) -> dict[str, object]:
        kept = {key: log_data[key] for key in self._KEPT if log_data.get(key)}
        return {key: redacted(v) if isinstance(v, str) else v for key, v in kept.items()}
