"""A finished game's record, as it is downloaded."""

from typing import Any

from games.engine.record import record_to_json
from games.engine.snapshot import state_from_json
from games.models import Cause, Game

# The keys that list, by number, the moves that were made for a player.
_ALWAYS_THERE = {"timed_out": Cause.TIMEOUT, "left": Cause.LEAVING}
CAUSE_KEYS = {
    **_ALWAYS_THERE,
    "stand_in": Cause.STAND_IN,
    "fallback": Cause.FALLBACK,
    "hurried": Cause.HURRIED,
}


def record_of(game: Game) -> dict[str, Any]:
    """The record, with the keys that this site adds to it."""
    assert game.finished_at is not None
    players, outcome = list(game.players.all()), state_from_json(game.snapshot).outcome
    forced = game.moves.filter(cause__in=CAUSE_KEYS.values()).values_list("seq", "cause")
    made_for = {key: [n for n, why in forced if why == cause] for key, cause in CAUSE_KEYS.items()}
    return record_to_json(game.record()) | {
        "id": game.key,
        "players": [player.shown_name for player in players],
        "bots": [player.bot or ("remote" if player.is_remote else None) for player in players],
        "dealer": game.dealer,
        "ranked": game.is_ranked,
        "finished": game.finished_at.isoformat(timespec="seconds"),
        "order": outcome.order if outcome else None,
        **{key: moves for key, moves in made_for.items() if moves or key in _ALWAYS_THERE},
        **({"offline": True} if game.is_offline else {}),
    }
