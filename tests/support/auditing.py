"""Checks a site's whole database against the engine, and against what its players were shown."""

from games.engine import start, view_for
from games.engine.snapshot import state_from_json
from games.models import Cause, Game, StoredMove
from games.ranked import ledger
from tournaments.events.scorebook import Scorebook
from tournaments.models import Deed, Event, Result, Status


def audit(seen):
    """`seen` has a game's key, a move's number, a player's name and their hand."""
    problems, states, names = [], {}, {}
    for game in Game.objects.prefetch_related("players"):
        record = game.record()
        states[game.key] = [start(record.setup), *(state for state, _ in record.steps())]
        names[game.key] = [player.name for player in game.players.all()]
        problems += [f"game {game.key}: {p}" for p in _of_a_game(game, states[game.key][-1])]
    for key, seq, name, hand in seen:
        if seq >= len(states.get(key, ())):
            problems.append(f"game {key}: {name} saw move {seq}, which is not stored")
        elif hand.split() != sorted(view_for(states[key][seq], names[key].index(name)).hand):
            problems.append(f"game {key}: {name} saw [{hand}] at move {seq}")
    ranked, differing = ledger.recompute()
    problems += [f"user {user}: the rating differs from a recomputation" for user in differing]
    for event in Event.objects.all():
        problems += [f"event {event.key}: {problem}" for problem in _of_an_event(event)]
    return {
        "games": len(states),
        "moves": StoredMove.objects.count(),
        "positions seen": len(seen),
        "ranked games": ranked,
        "tournaments": Event.objects.count(),
        "problems": problems[:20],
    }


def _of_a_game(game, last):
    if list(game.moves.values_list("seq", flat=True)) != list(range(1, game.seq + 1)):
        yield "its moves are not stored once each"
    if last != state_from_json(game.snapshot):
        yield "its moves do not lead to its snapshot"
    by_place = tuple(game.players.order_by("place").values_list("seat", flat=True))
    if not last.outcome or tuple(last.outcome.order) != by_place or game.awaits_rating:
        yield "it does not replay to a stored result"
    for move in game.moves.filter(cause__in=(Cause.TIMEOUT, Cause.STAND_IN, Cause.LEAVING)):
        yield f"seat {move.seat} was timed out at {move.made_at:%H:%M:%S} ({move.action})"


def _of_an_event(event):
    played = [row.played for row in Scorebook(event).standings]
    if event.status != Status.FINISHED:
        yield "it has not finished"
    elif played != [event.round_count] * event.entries.count():
        yield f"its standings are not complete: {played}"
    if event.log.filter(deed=Deed.NO_SHOW).exists():
        yield "somebody was counted as a no-show"
    for result in Result.objects.filter(table__round__event=event):
        if [f[1] for f in result.finishes] != [p.place for p in result.game.players.all()]:
            yield f"result {result.pk} is not its game's"
