"""What has just happened, for writing beside the cards. Ordinary cards speak for themselves."""

from collections.abc import Sequence
from typing import TypedDict

from games.engine import Event, Happened
from games.tableview.happenings import happening, happening_by_a_bot
from games.tableview.messages import Message, about
from games.tableview.narration import Step
from games.tableview.sight import Sight

_MOST_SENTENCES = 3
# The others are plain from the trick, the prompt, a question or the result.
_NOT_TO_BE_SEEN = (
    Happened.GOT_AWAY,
    Happened.DREW,
    Happened.REFUSED,
    Happened.TOOK_HAND,
    Happened.DECLINED,
    Happened.OFFER_LAPSED,
    Happened.DROPPED,
)


class Latest(TypedDict):
    says: list[Message]
    # It happened to the reader, and is on show until their next move.
    stays: bool


def latest_of(sight: Sight, steps: Sequence[Step]) -> Latest | None:
    if sight.view.outcome:
        return None
    news = [item for step in steps for item in _news_of(sight, step)]
    mine = [says for says, is_mine in news if is_mine]
    says = (mine or [says for says, _is_mine in news])[-_MOST_SENTENCES:]
    # That they got away is written where their hand was. Only a reason needs to stay as well.
    stays = any(each["key"] != f"{Happened.GOT_AWAY}.you" for each in mine)
    return {"says": says, "stays": stays} if says else None


def _news_of(sight: Sight, step: Step) -> list[tuple[Message, bool]]:
    move = step.events[0]
    news = []
    if step.timed_out:
        news.append((about(sight, move.seat, "timed_out"), move.seat == sight.me))
        if move.seat == sight.me and move.kind not in _NOT_TO_BE_SEEN:
            news.append((happening_by_a_bot(sight, move), True))
    worded = happening_by_a_bot if step.was_made_for_them else happening
    told = (event for event in step.events if event.kind in _NOT_TO_BE_SEEN)
    return news + [(worded(sight, event), _concerns_the_reader(sight, event)) for event in told]


def _concerns_the_reader(sight: Sight, event: Event) -> bool:
    is_of_the_last_two = event.kind in (Happened.DECLINED, Happened.OFFER_LAPSED)
    named = sight.me is not None and sight.me in (event.seat, event.other)
    # The prompt goes on to name the card, and their seat counts the draw.
    if event.kind is Happened.DREW:
        return False
    return named or (is_of_the_last_two and sight.view.is_playing)
