"""A finished game's record, as it is downloaded."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from accounts.queries import built_once
from games.engine.record import move_to_json, record_from_json, record_to_json
from games.engine.snapshot import state_from_json
from games.models import Cause, Game, Player, StoredMove

# The keys that list, by number, the moves that were made for a player.
_ALWAYS_THERE = {"timed_out": Cause.TIMEOUT, "left": Cause.LEAVING}
CAUSE_KEYS = {
    **_ALWAYS_THERE,
    "stand_in": Cause.STAND_IN,
    "fallback": Cause.FALLBACK,
    "hurried": Cause.HURRIED,
}

_Move = tuple[int, int, int, str, str, str]


def record_of(game: Game) -> dict[str, Any]:
    """The record, with the keys that this site adds to it."""
    record = _record(game, list(game.players.all()), _moves_of([game.pk]))
    return record | {"moves": [dict(move) for move in record["moves"]]}


def records_of(games: Sequence[Game]) -> Iterator[dict[str, Any]]:
    """In two queries. They share their moves, which must not be changed."""
    ids, players, moves = [game.pk for game in games], defaultdict(list), defaultdict(list)
    for move in _moves_of(ids):
        moves[move[0]].append(move)
    for player in _players_of(ids):
        players[player.game_id].append(player)
    # One that has been deleted since it was read has no players, and may have lost its moves.
    whole = (game for game in games if players[game.pk])
    return (_record(game, players[game.pk], moves[game.pk]) for game in whole)


@built_once
def _players_of(game_ids: Collection[int]) -> QuerySet[Player]:
    return Player.objects.filter(game__in=game_ids).only("game", "seat", "name", "bot", "is_remote")


@built_once
def _moves_of(game_ids: Collection[int]) -> QuerySet[StoredMove, _Move]:
    moves = StoredMove.objects.filter(game__in=game_ids).order_by("game_id", "seq")
    return moves.values_list("game", "seq", "seat", "action", "cards", "cause")


def _record(game: Game, players: list[Player], moves: list[_Move]) -> dict[str, Any]:
    assert game.finished_at is not None
    for player in players:
        player.game = game
    outcome = state_from_json(game.snapshot).outcome
    by_cause = defaultdict(list)
    for move in moves:
        by_cause[move[-1]].append(move[1])
    made_for = {key: by_cause[cause] for key, cause in CAUSE_KEYS.items()}
    return record_to_json(record_from_json(game.setup)) | {
        "moves": [_as_json(*move[2:5]) for move in moves if move[1] <= game.seq],
        "id": game.key,
        "players": [player.shown_name for player in players],
        "bots": [player.bot or ("remote" if player.is_remote else None) for player in players],
        "dealer": game.dealer,
        "ranked": game.is_ranked,
        "finished": game.finished_at.isoformat(timespec="seconds"),
        "order": outcome.order if outcome else None,
        **{key: numbers for key, numbers in made_for.items() if numbers or key in _ALWAYS_THERE},
        **({"offline": True} if game.is_offline else {}),
    }


@lru_cache(maxsize=1024)
def _as_json(seat: int, action: str, cards: str) -> dict[str, Any]:
    return move_to_json(StoredMove(seat=seat, action=action, cards=cards).move)
