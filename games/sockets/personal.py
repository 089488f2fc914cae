"""One browser's socket for all that is not a table. See docs/architecture.md."""

import json
import re
import time
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.db import DatabaseError

from accounts.players import credential_for
from accounts.sessions.cookies import session_key_in
from games.news.reading import Listener
from games.sockets import newsdesk
from games.sockets.base import FLOODING, TRY_AGAIN, SiteConsumer
from games.sockets.lanes import LISTENERS, SILENT_SECONDS, BusyError
from games.sockets.threads import in_turn

MAX_MESSAGE_BYTES = 1024
MAX_MESSAGES_A_SECOND = 20
MAX_SUBJECTS = 16
# A page answers every beat. One that has not for this long is frozen, or its line is dead.
MOST_SILENT_SECONDS = 20
SIGN_IN_CHANGED = 4401
SILENT = 4408
_NAME = re.compile(r"[a-z_]{1,20}(:[\w.-]{1,30})?", re.ASCII)
_UNTOLD = object()


class PersonalConsumer(SiteConsumer):
    most_messages_a_second = MAX_MESSAGES_A_SECOND
    listener: Listener

    def __init__(self) -> None:
        super().__init__()
        # What the page follows, and the state that it was last sent.
        self.told: dict[str, Any] = {}
        self.last_turns: dict[str, newsdesk.Turn] = {}
        self.heard_at = time.monotonic()

    def release(self) -> None:
        newsdesk.LISTENING.discard(self)

    async def connect(self) -> None:
        scope: Any = self.scope
        session_key = session_key_in(scope["cookies"])
        await self.accept()
        try:
            async with LISTENERS.place(patience=SILENT_SECONDS):
                credential = await in_turn(credential_for, session_key) if session_key else None
        except BusyError:
            await self.send_away_for_now()
            return
        except DatabaseError:
            await self.close(TRY_AGAIN)
            return
        self.listener = Listener(session_key, credential, _language_in(scope["query_string"]))
        newsdesk.LISTENING.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_flooding():
            await self._end(FLOODING)
        if self not in newsdesk.LISTENING:
            return
        try:
            names = _subjects_in(text_data)
        except ValueError as error:
            await self._send_json({"refused": str(error)})
            return
        self.heard_at = time.monotonic()
        self.told = {name: self.told.get(name, _UNTOLD) for name in names}
        self.last_turns = {name: turn for name, turn in self.last_turns.items() if name in names}
        if any(state is _UNTOLD for state in self.told.values()):
            newsdesk.wake()

    def is_untold_of(self, name: str) -> bool:
        return self.told[name] is _UNTOLD

    def has_not_heard(self, name: str, state: Any) -> bool:
        return bool(self.told.get(name, state) != state)

    async def tell(self, name: str, state: Any, within_ms: int) -> None:
        if name in self.told:
            self.told[name] = state
            await self._send_json({"subject": name, "state": state, "within": within_ms})

    async def beat(self) -> None:
        if time.monotonic() - self.heard_at > MOST_SILENT_SECONDS:
            await self._end(SILENT)
        await self._send_json({"beat": True})

    async def sign_out(self) -> None:
        await self._end(SIGN_IN_CHANGED)

    async def _send_json(self, content: dict[str, Any]) -> None:
        if self in newsdesk.LISTENING:
            await self.send(json.dumps(content, separators=(",", ":")))

    async def _end(self, code: int) -> None:
        if self in newsdesk.LISTENING:
            self.release()
            await self.close(code)


def _language_in(query_string: bytes) -> str:
    asked = parse_qs(query_string[:100].decode("latin-1")).get("language", [""])[0]
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def _subjects_in(text: str | None) -> list[str]:
    """No page shows these refusals, as only another program can earn them."""
    if text is None or len(text.encode()) > MAX_MESSAGE_BYTES:
        raise ValueError(f"A message must be text of at most {MAX_MESSAGE_BYTES} bytes.")
    try:
        names = json.loads(text)["hear"]
    except (ValueError, RecursionError, LookupError, TypeError):
        names = None
    if not isinstance(names, list):
        raise ValueError('A message must be JSON like {"hear": ["lobby"]}.')
    if len(names) > MAX_SUBJECTS:
        raise ValueError(f"A socket may hear at most {MAX_SUBJECTS} subjects.")
    if not all(isinstance(name, str) and _NAME.fullmatch(name) for name in names):
        raise ValueError('A subject is named like "lobby" or "event:KEY".')
    return names
