"""A person at a running site, with no browser: cookies over HTTP, and a real socket."""

import json
import re
import time
import uuid

import requests
from websockets.sync.client import connect

ROOM_DEFAULTS = {
    "seats": 4,
    "power": "last_two",
    "take_cards": "off",
    "turn_seconds": 0,
    "reserve_seconds": 0,
    "on_timeout": "drop",
    "show_counts": "on",
    "allow_spectators": "on",
    "chat": "text",
}
PASSWORD = "a long walk home"


def unique(name):
    return f"{name}{uuid.uuid4().hex[:5]}"


class Visitor:
    def __init__(self, site, name="Asha"):
        self.url, self.name = site.url, name
        self.http = requests.Session()
        self.http.trust_env, self.tls = False, None

    def get(self, path, **options):
        return self.http.get(self.url + path, timeout=60, **options)

    def post(self, path, **data):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(self.url + path, data, headers=headers, timeout=60)

    def sign_up(self):
        self.name = unique(self.name)
        email = f"{self.name}@example.org"
        return self.post("/accounts/signup/", username=self.name, email=email, password1=PASSWORD)

    def open_room(self, bots=0, **settings):
        page = self.post("/rooms/new/", nickname=self.name, **ROOM_DEFAULTS | settings)
        code = page.url.split("/")[-2]
        for _ in range(bots):
            assert self.post(f"/r/{code}/bots/").status_code == 204
        return code

    def join(self, code, **data):
        page = self.post(f"/r/{code}/", nickname=self.name, **data)
        assert 'id="room"' in page.text
        return self

    def socket(self, code, url=None, origin=None):
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = f"{url.replace('http', 'ws')}/ws/r/{code}/"
        headers = {"Cookie": cookies}
        options = {"proxy": None, "max_queue": None, "legacy": True, "ssl": self.tls}
        options["open_timeout"] = 60
        return Socket(connect(address, origin=origin or url, additional_headers=headers, **options))


class Socket:
    """Keeps what a page would: the latest fragments, and the position on show."""

    def __init__(self, connection):
        self.connection = connection
        self.html, self.shown, self.messages, self.bytes = {}, {}, [], 0
        self.clock = None

    def read(self, timeout=30):
        text = self.connection.recv(timeout)
        self.bytes += len(text.encode())
        message = json.loads(text)
        self.messages.append(message)
        if "version" in message:
            self.html |= message.get("html", {})
            self.shown = {"game": message.get("game", ""), "seq": message.get("seq", 0)}
            self.clock = message.get("clock")
        return message

    def until(self, condition, seconds=60):
        give_up_at = time.monotonic() + seconds
        while not (self.html and condition()):
            assert time.monotonic() < give_up_at, f"gave up; last heard {self.said[-3:]}"
            self.read()
        return self

    def next(self, key, seconds=60):
        give_up_at = time.monotonic() + seconds
        while key not in (message := self.read()):
            assert time.monotonic() < give_up_at, f"gave up waiting for {key}"
        return message[key]

    def ready(self):
        self.next("chat_history")
        return self

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def play(self, card):
        self.send(do="play", card=card, **self.shown)

    def close(self):
        self.connection.close()

    @property
    def hand(self):
        return re.findall(r'<button id="c(..)"', self.html["hand"])

    @property
    def playable(self):
        return re.search(r'data-playable="([^"]*)"', self.html["why"])[1].split()

    @property
    def is_asked(self):
        return 'data-do="refuse"' in self.html["question"]

    @property
    def is_over(self):
        return "result-heading" in self.html["result"]

    @property
    def said(self):
        return [text for message in self.messages for text, _ in message.get("say", ())]

    def play_to_the_end(self, choose):
        while not self.until(lambda: self.playable or self.is_asked or self.is_over).is_over:
            seen = self.shown
            if self.is_asked:
                self.send(do="refuse", **seen)
            else:
                self.play(choose(self.playable))
            self.until(lambda seen=seen: self.shown != seen)
