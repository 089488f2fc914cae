"""Games as a device saves them, and sending them as static/js/device/sending.js does."""

import json
import uuid
from dataclasses import replace
from random import Random

from django.utils import timezone

from accounts.models import User
from games.bots import POLICIES
from games.bots.arena import play_recorded
from games.engine import Rules, deal
from games.engine.record import record_to_json
from games.models import Game


def saved_game(seed=1, players=4, moves=None, **changes):
    """A row of `finished`, less its owner. `moves` cuts the record short."""
    rng, now = Random(seed), timezone.now().isoformat()
    setup = deal(Rules(), players, 0, rng)
    record, _outcome = play_recorded(setup, [POLICIES["steady"]] * players, rng)
    return {
        "version": 1,
        "id": uuid.uuid4().hex,
        "record": record_to_json(replace(record, moves=record.moves[:moves])),
        "dealer": 0,
        "seat": 0,
        "level": "steady",
        "lesson": "",
        "is_anticlockwise": False,
        "loser_word": "bhaabi",
        "started_at": now,
        "finished_at": now,
        "left_at": None,
    } | changes


def key_in(client):
    return client.get("/offline/player/").json()["player"]["key"]


def send(client, game, owner=None):
    text = game if isinstance(game, str) else json.dumps(game)
    return client.post("/offline/games/", {"owner": owner or key_in(client), "game": text})


def offline_games_of(name):
    return Game.objects.filter(is_offline=True, players__user__username=name).count()


def theme_of(name):
    return User.objects.get(username=name).theme


def changed_game(changes):
    """For `Site.call`, which takes no keywords."""
    return saved_game(**changes)
