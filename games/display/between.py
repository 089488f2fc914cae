"""What a room shows between games: the way to the next deal, and the tally."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from games.display import turns
from games.display.fragments import Fragments, fragment
from games.display.rules import differences
from games.display.scene import Scene, TallyLine
from games.display.sentences import sentences
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import Room
from games.models.daily import HANDS_A_DAY
from games.tableview.short_names import short_names

# More who wait for a seat are only counted.
_MOST_NAMED = 3


def between_games(scene: Scene, *, keeps_wait: bool = False) -> Fragments:
    """With `keeps_wait`, the page keeps what it says of the reader's own wait."""
    tally = tally_fragment(tallied_in(scene), record_of=kept_code_of(scene.room))
    return {"between": _way_on(scene, keeps_wait), "more-bots": _more_bots(scene), "tally": tally}


def _way_on(scene: Scene, keeps_wait: bool) -> SafeString:
    if scene.in_progress or scene.room.kind.is_scripted:
        return fragment("rooms/between")
    if scene.room.kind.is_seated_by_keeper:
        return fragment(
            "events/between",
            event_url=scene.room.event_url,
            played=scene.sight is not None,
            over=scene.room.closed_at is not None,
            ending=scene.event_ending,
        )
    if scene.room.kind.own_page:
        hand = scene.daily_hand
        return fragment(
            "daily/between",
            day=hand.day.isoformat() if hand else "",
            has_more=hand is not None and hand.number < HANDS_A_DAY,
        )
    if scene.room.kind.is_rated:
        return fragment(
            "ranked/between",
            rated=bool(scene.standings) or scene.sight is None,
            by_ear=scene.room.is_by_ear,
        )
    unseated = [m for m in scene.members if not m.only_watching and m not in scene.lineup]
    waiting = scene.waiting
    my_wait = wait_between_games(scene)
    has_played_these_rules = scene.sight and scene.sight.view.rules == scene.room.rules
    return fragment(
        "rooms/between",
        code=scene.room.code,
        i_am_host=scene.me.is_in_charge,
        differences="" if has_played_these_rules else differences(scene.room),
        again=scene.sight is not None,
        too_few=len(scene.lineup) < MIN_PLAYERS,
        offers_a_bot=_may_add_bots(scene) and _is_filling(scene),
        unseated=len(waiting),
        unseated_names=turns.names_of(waiting) if len(waiting) <= _MOST_NAMED else "",
        my_wait=bool(my_wait) if keeps_wait else my_wait,
        keeps_wait=keeps_wait,
        invite_code=scene.room.home.code,
        spare_bots=sum(member.is_bot for member in unseated),
        may_add_seats=len(scene.lineup) == scene.room.seats < MAX_PLAYERS,
        only_watching=scene.me.only_watching,
        may_watch=scene.room.allow_spectators,
    )


def wait_between_games(scene: Scene) -> str:
    """Before the first result, the line over the hand says it."""
    return sentences(turns.my_wait(scene)) if scene.sight and not scene.in_progress else ""


def _more_bots(scene: Scene) -> SafeString:
    """Under People. Add bot is there only when it is not beside Start game."""
    if not _may_add_bots(scene):
        return fragment("rooms/more_bots")
    return fragment("rooms/more_bots", code=scene.room.code, offers_a_bot=not _is_filling(scene))


def _may_add_bots(scene: Scene) -> bool:
    may_seat = scene.me.is_in_charge and scene.room.kind.is_hosted and not scene.in_progress
    return may_seat and len(scene.lineup) < scene.room.seats


def _is_filling(scene: Scene) -> bool:
    return scene.sight is None or len(scene.lineup) < MIN_PLAYERS


def tallied_in(scene: Scene) -> list[TallyLine]:
    """Fewest losses first. It is shown between games."""
    return [] if scene.in_progress else sorted(scene.tally or (), key=lambda line: line.losses)


def kept_code_of(room: Room) -> str:
    """The code of the kept room that this table is in, if it is in one."""
    return room.home.code if room.home.is_kept else ""


def tally_fragment(lines: Iterable[TallyLine], *, record_of: str = "") -> SafeString:
    tallied = sorted(lines, key=lambda line: line.losses)
    short = short_names(tuple(line.sitter.name for line in tallied))
    rows = tuple(
        (line.sitter, name, line.has_left, line.losses, line.games)
        for line, name in zip(tallied, short, strict=True)
    )
    return fragment("rooms/tally", tally=rows, record_of=record_of)
