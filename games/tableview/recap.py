"""What someone who comes back has missed, and how they stand."""

from collections.abc import Iterator, Sequence

from games.engine import Happened
from games.tableview.happenings import OF_A_CARD
from games.tableview.messages import Message, message
from games.tableview.narration import Step
from games.tableview.result import verdict
from games.tableview.sight import Sight

_ENDS_OF_A_TRICK = (Happened.WON_TRICK, Happened.PICKED_UP, Happened.STALEMATE)
_EXITS = (Happened.GOT_AWAY, Happened.DROPPED)


def what_was_missed(sight: Sight, steps: Sequence[Step]) -> list[Message]:
    """Empty if there were only a few ordinary cards, which are still on the table."""
    tricks = sum(event.kind in _ENDS_OF_A_TRICK for step in steps for event in step.events)
    return [
        *[message("recap.tricks", count=tricks)] * bool(tricks),
        *_to_the_reader(sight, steps),
        *_to_anyone(sight, steps),
    ]


def made_for_them(sight: Sight, steps: Sequence[Step]) -> list[Step]:
    return [s for s in steps if s.was_made_for_them and s.events[0].seat == sight.me]


def decides_their_fate(sight: Sight, steps: Sequence[Step]) -> bool:
    return any(
        event.kind is Happened.LOST or (event.kind in _EXITS and event.seat == sight.me)
        for step in steps
        for event in step.events
    )


def standing(sight: Sight, whole_game: Sequence[Step], *, was_removed: bool) -> list[Message]:
    """Whether the reader is still in, and if not, why."""
    view, me = sight.view, sight.me
    if view.outcome:
        return [message("recap.over"), *verdict(sight)]
    if me is None:
        return []
    if me in view.away:
        return [message("result.you_got_away")]
    if me in view.dropped:
        if any(s.events[0].kind is Happened.DROPPED for s in made_for_them(sight, whole_game)):
            return [message("recap.out.timeout")]
        return [message("recap.out.removed" if was_removed else "recap.out.left")]
    return [message("choice.leaving" if sight.sitters[me].leaving else "recap.still_in")]


def _to_the_reader(sight: Sight, steps: Sequence[Step]) -> Iterator[Message]:
    for_them = made_for_them(sight, steps)
    firsts = [step.events[0].kind for step in for_them]
    # Where it put them out, `standing` says so.
    if any(s.timed_out and s.events[0].kind is not Happened.DROPPED for s in for_them):
        yield message("timed_out.you")
    if cards := sum(kind in OF_A_CARD for kind in firsts):
        yield message("recap.played_for_you", count=cards)
    if Happened.REFUSED in firsts:
        yield message("recap.kept")
    own = [event for step in steps for event in step.events if event.seat == sight.me]
    if cards := sum(len(event.cards) for event in own if event.kind is Happened.PICKED_UP):
        yield message("recap.picked_up", count=cards)


def _to_anyone(sight: Sight, steps: Sequence[Step]) -> Iterator[Message]:
    for event in (event for step in steps for event in step.events):
        name = sight.named(event.seat)
        if event.kind is Happened.TOOK_HAND and event.other is not None:
            if event.other == sight.me:
                yield message("recap.took_hand.to_you", name=name)
            elif event.seat == sight.me:
                yield message("recap.took_hand.you", other=sight.named(event.other))
            else:
                yield message("recap.took_hand.other", name=name, other=sight.named(event.other))
        # Once the game is over, its result tells of everyone.
        elif event.kind in _EXITS and event.seat != sight.me and not sight.view.outcome:
            yield message(f"recap.{event.kind}", name=name)
