"""What a member is sent on coming back: the whole table, and one summary of what they missed."""

from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.queries import built_once
from games.display.sentences import sentences, spoken
from games.live.history import replayed
from games.live.table import Deal, LiveTable
from games.live.updates import Update, sight_for, sight_from, summary_for, update_for
from games.models import Cause, Game, Member, StoredMove
from games.tableview import narration, recap
from games.tableview.messages import Message, message
from games.tableview.narration import Step
from games.tableview.result import verdict
from games.tableview.sight import Sight

# More than this would take longer to hear, one by one, than a turn lasts.
_MOST_MOVES_SPOKEN = 12
_MOST_LINES_LISTED = 100


class Position(NamedTuple):
    game: str
    seq: int


def for_a_socket(
    table: LiveTable, member: Member, shown: Position, seen: Position | None
) -> Update:
    """The page has been sent the table as far as `shown`, and its reader last looked at `seen`."""
    sight, deal = sight_for(table, member), table.deal
    now = Position(deal.game.key, deal.game.seq) if deal and sight else Position("", 0)
    unsent: list[Step] = []
    if deal and sight and (seen or shown) != now:
        steps = _steps_of(deal)
        unsent = steps[_seq_in(deal, shown) :]
        is_too_much = len(unsent) > _MOST_MOVES_SPOKEN or recap.made_for_them(sight, unsent)
        if (seen or is_too_much) and (says := _recap(table, member, sight, steps, seen or shown)):
            update = _with_recap(table, member, sight, [message("recap.while_gone"), *says])
            update["say"] = _only_listed(sight, unsent)
            return update
    if seen and (shown == now or not sight):
        return _summary_alone(table, member)
    return update_for(table, member, unsent, dealt=shown.game != now.game)


def for_a_page(table: LiveTable, member: Member) -> Update:
    """What its reader last saw is not known, but they were there for their own last move."""
    sight, deal = sight_for(table, member), table.deal
    if deal and sight and sight.me is not None and _was_gone(member, deal, sight.me):
        last = _last_choice_of(member)
        since = last or Position(deal.game.key, 0)
        if says := _recap(table, member, sight, _steps_of(deal), since):
            heading = message("recap.since_move" if last else "recap.since_deal")
            return _with_recap(table, member, sight, [heading, *says])
    return summary_for(table, member)


def _was_gone(member: Member, deal: Deal, seat: int) -> bool:
    return not member.online or any(Cause(c).is_a_bots for c in _last_cause(deal.game.pk, seat))


@built_once
def _last_cause(game_id: int, seat: int) -> QuerySet[StoredMove, str]:
    moves = StoredMove.objects.filter(game=game_id, seat=seat).exclude(cause=Cause.CHANCE)
    return moves.order_by("-seq").values_list("cause", flat=True)[:1]


def _recap(
    table: LiveTable, member: Member, sight: Sight, steps: list[Step], since: Position
) -> list[Message]:
    assert table.deal is not None
    game, missed = table.deal.game, steps[_seq_in(table.deal, since) :]
    says = recap.what_was_missed(sight, missed)
    if since.game != game.key:
        says = [*_end_of(table, member, since), message("recap.dealt"), *says]
    if not says and not recap.decides_their_fate(sight, missed):
        return []
    return [*says, *recap.standing(sight, steps, was_removed=member.removed_from == game.key)]


def _end_of(table: LiveTable, member: Member, since: Position) -> list[Message]:
    """How an earlier game of theirs ended, unless they saw it."""
    games = Game.objects.filter(room=table.room, players__member=member)
    game = games.filter(key=since.game).first()
    if game and game.is_aborted:
        return [message("waiting.stopped")]
    if game is None or game.seq <= since.seq:
        return []
    assert member.user is not None
    deal = Deal.of(game)
    sight = sight_from(table, deal, deal.seat_of(member), member.user)
    return [message("recap.ended"), *verdict(sight)]


def _with_recap(table: LiveTable, member: Member, sight: Sight, says: list[Message]) -> Update:
    now = [] if sight.view.outcome else narration.summary(sight)
    update = update_for(table, member, (), dealt=False)
    update["recap"], update["summary"] = sentences(says), sentences([*says, *now])
    return update


def _summary_alone(table: LiveTable, member: Member) -> Update:
    update = summary_for(table, member)
    update["summary"], update["say"] = update["say"][0][0], []
    return update


def _only_listed(sight: Sight, steps: list[Step]) -> list[tuple[str, int]]:
    return spoken(narration.only_listed(sight, steps)[-_MOST_LINES_LISTED:])


def _last_choice_of(member: Member) -> Position | None:
    latest_games = Game.objects.filter(room=member.room_id).order_by("-id")[:2]
    moves = StoredMove.objects.filter(
        game__in=list(latest_games.values_list("pk", flat=True)),
        game__players__member=member,
        game__players__seat=F("seat"),
        cause=Cause.CHOICE,
    )
    last = moves.order_by("game_id", "seq").values_list("game__key", "seq").last()
    return Position(*last) if last else None


def _seq_in(deal: Deal, position: Position) -> int:
    return min(position.seq, deal.game.seq) if position.game == deal.game.key else 0


def _steps_of(deal: Deal) -> list[Step]:
    return [step for _state, step in replayed(deal.game, deal.game.record())]
