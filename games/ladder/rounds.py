"""Games among the site's own bots, played in a helper process."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.bots import helper
from games.bots.matches import Match, Played
from games.engine import Rules
from games.engine.chance import SYSTEM_RANDOM
from games.engine.record import record_from_json
from games.ladder import standings
from games.models import Audience, Game, LadderEntry, Player
from games.ratings.matching import TABLE_SIZE

SAMPLES = 5


def is_settled(entry: LadderEntry) -> bool:
    margin = entry.margin_points
    return margin is not None and margin <= settings.LADDER_SETTLED_WITHIN


def _can_wait(entry: LadderEntry) -> bool:
    """The yardstick is settled from its first game, but every other margin rests on its games."""
    return is_settled(entry) and entry.bot != standings.YARDSTICK


def play_round(entries: dict[str, LadderEntry]) -> float:
    """One deal in every rotation, for the unsettled bot that has played least.

    Returns its CPU seconds.
    """
    first = min(entries.values(), key=lambda entry: (_can_wait(entry), entry.games))
    table = [first, *(entries[bot] for bot in standings.rivals_for(first, entries))]
    match = Match(tuple(entry.bot for entry in table), Rules(), SYSTEM_RANDOM.getrandbits(60))
    spent = 0.0
    for number in range(TABLE_SIZE):
        played: Played = helper.PATIENT.call(
            "games.bots.matches:play_numbered", match, number, wait=helper.LONGEST_START, limit=300
        )
        spent += played.cpu_seconds
        seated = [entries[name] for name in played.record["bots"]]
        with transaction.atomic():
            standings.count_result([seated[seat] for seat in played.record["order"]])
            if number == 0 and (wanting := [e for e in table if e.samples.count() < SAMPLES]):
                game = _stored(played)
                for entry in wanting:
                    entry.samples.add(game)
    for entry in table:
        entry.games += TABLE_SIZE
    return spent


def _stored(played: Played) -> Game:
    order = played.record["order"]
    game = Game.create_from(
        record_from_json(played.record),
        audience=Audience.EVERYONE,
        show_counts=True,
        finished_at=timezone.now(),
    )
    Player.objects.bulk_create(
        Player(
            game=game,
            seat=seat,
            bot=bot,
            name=bot,
            place=order.index(seat) + 1,
            is_bhaabi=seat == order[-1],
        )
        for seat, bot in enumerate(played.record["bots"])
    )
    return game
