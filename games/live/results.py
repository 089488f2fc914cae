"""What is written down, once, when a game ends."""

from collections import Counter
from collections.abc import Iterable, Mapping

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.queries import built_once
from games.engine import Action, Event, Happened
from games.engine.state import Outcome
from games.live import daily, history, result_counts
from games.live.rows import update_row
from games.live.table import ChangingTable, Deal
from games.models import Audience, Cause, Player, StoredMove

_RESULT_FIELDS = (
    "place",
    "is_bhaabi",
    "dropped",
    "tochoos_given",
    "tochoos_taken",
    "cards_by_a_bot",
)
_BOTS_CAUSES = [Cause.FALLBACK, *(cause for cause in Cause if cause.is_a_bots)]


def record_result(table: ChangingTable, deal: Deal) -> None:
    outcome = deal.state.outcome
    assert outcome is not None
    _settle_audience(table, deal)
    _note_places(deal.players, outcome, result_counts.take_counts_of(deal.game))
    by_a_bot = Counter(_cards_played_by_a_bot(deal.game.pk))
    for player in deal.players:
        player.cards_by_a_bot = by_a_bot[player.seat]
        update_row(player, _RESULT_FIELDS)
    history.forget(deal.game)
    if deal.game.daily_entry_id:
        daily.note_result(deal)


@built_once
def _cards_played_by_a_bot(game_id: int) -> QuerySet[StoredMove, int]:
    cards = StoredMove.objects.filter(game=game_id, action=Action.PLAY, cause__in=_BOTS_CAUSES)
    return cards.values_list("seat", flat=True)


def note_places(players: Iterable[Player], outcome: Outcome, events: Iterable[Event]) -> None:
    _note_places(players, outcome, result_counts.counts_in(events))


def _note_places(players: Iterable[Player], outcome: Outcome, counts: Mapping[str, int]) -> None:
    for player in players:
        seat = player.seat
        player.place = outcome.order.index(seat) + 1
        player.is_bhaabi = seat == outcome.bhaabi
        player.dropped = bool(result_counts.times(counts, Happened.DROPPED, seat))
        player.tochoos_given = result_counts.times(counts, Happened.TOCHOO, seat)
        player.tochoos_taken = result_counts.times(counts, Happened.PICKED_UP, seat)


def abort_game(table: ChangingTable) -> None:
    """Stop the running game, if there is one, with no result."""
    if deal := table.running:
        stop_game(table, deal)
        table.tell_everyone(gettext_noop("The game was stopped, and counts for nobody."))


def stop_game(table: ChangingTable, deal: Deal) -> None:
    game = deal.game
    game.is_aborted, game.awaits_rating, game.finished_at = True, False, timezone.now()
    game.deadline = game.wake_at = game.paused_at = None
    game.save(
        update_fields=[
            "is_aborted",
            "awaits_rating",
            "finished_at",
            "deadline",
            "wake_at",
            "paused_at",
        ]
    )
    _settle_audience(table, deal)
    table.deal, table.stopped, table.just_stopped = None, game, True
    table.steps.clear()
    history.forget(game)
    if table.room.kind.closes_when_its_game_is_stopped:
        table.room.closed_at = game.finished_at
        table.room.save(update_fields=["closed_at"])


def _settle_audience(table: ChangingTable, deal: Deal) -> None:
    """The room may have gone private since the deal."""
    if not table.room.has_public_games:
        deal.game.audience = Audience.PLAYERS
        deal.game.save(update_fields=["audience"])
