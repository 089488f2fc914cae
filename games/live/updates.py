"""What one member is sent about a table. Here the state is narrowed to their seat's view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired, TypedDict

from accounts.models import User
from games.display import felt, lessons, measures
from games.display.customs import manner_for
from games.display.fragments import Fragments
from games.display.levels import fallbacks_among
from games.display.ratings import standings_after
from games.display.room import calling_off, room_fragments, what_is_awaited
from games.display.scene import Scene, partners_among
from games.display.sentences import sentences, spoken
from games.engine import view_for
from games.live.clocks import Clock, clock_of, delays_for, halt_of
from games.live.event_endings import ending_at
from games.live.history import events_of
from games.live.table import ChangingTable, Deal, LiveTable
from games.models import Audience, Member
from games.tableview import narration
from games.tableview.latest import latest_of
from games.tableview.narration import Step
from games.tableview.sight import Sight, Sitter
from games.tableview.whole import table_view


class Update(TypedDict):
    version: int
    game: str
    seq: int
    html: dict[str, str]
    say: list[tuple[str, int]]
    # For someone who has come back: what is written, and what is spoken but not listed as a move.
    recap: NotRequired[str]
    summary: NotRequired[str]
    # What has just happened, in words, and whether it stays until the reader's next move.
    latest: NotRequired[tuple[str, bool]]
    # Fragments that are drawn once the hold is over.
    then: NotRequired[dict[str, str]]
    cues: list[str]
    # Milliseconds for which the page keeps this on show before it draws the next.
    hold: int
    clock: Clock
    # For a shared phone: the member to pass it to, and the one whose hand is in `html`.
    # With a hand come the fragments that would cover it, and what to say to its holder.
    due: NotRequired[int]
    holder: NotRequired[int]
    cover: NotRequired[dict[str, str]]
    for_holder: NotRequired[str]


def scene_for(table: LiveTable, member: Member, *, only_moved: bool = False) -> Scene:
    deal, running = table.deal, table.running
    (lineup, waiting), own = table.turns, table.home_row(member)
    return Scene(
        room=table.room,
        me=member,
        members=table.here,
        lineup=lineup,
        waiting=waiting,
        everyone=table.everyone,
        muted_ids=own.muted_ids,
        playing_ids=frozenset(
            p.member_id for p in (running.players if running else ()) if p.member_id
        ),
        in_progress=running is not None,
        sight=sight_for(table, member),
        take_queued=bool(running and running.has_queued_take(running.seat_of(member))),
        may_skip=table.may_skip(member),
        replay_url=deal.game.get_absolute_url() if deal and _may_replay(deal, member) else "",
        is_paused_by_staff=bool(
            running and running.game.paused_at and not running.game.is_paused_by_host
        ),
        delays=delays_for(table, member),
        phone_has_cards=member.shares_with_id is not None and table.has_cards_on_phone_of(member),
        is_on_the_way=table.is_on_the_way(member),
        no_shows=table.no_shows(member),
        may_have_hints=table.may_have_hints(member),
        met_the_point=_has_met_the_point(table),
        daily_hand=deal.game.daily_hand if deal and not running else None,
        standings=standings_after(deal.game, deal.players) if deal else (),
        fallbacks=fallbacks_among(deal.players) if deal and not running else 0,
        was_stopped=table.stopped is not None,
        tally=None if running and only_moved and table.room.kind.is_hosted else table.tally,
        calls=None if only_moved else table.calls,
        home_row=own,
        muted_leavers=_muted_leavers(table, own),
        silencing=measures.silencing_of(own),
        shows_next_deal=table.next_deal_differs,
        event_ending=ending_at(table.room),
    )


def _has_met_the_point(table: LiveTable) -> bool:
    slug, deal = table.room.lesson, table.deal
    return bool(slug and deal and lessons.has_met_the_point(slug, events_of(deal.game)))


def _muted_leavers(table: LiveTable, reader: Member) -> tuple[Member, ...]:
    gone = set(reader.muted_ids).difference(member.pk for member in table.everyone)
    return tuple(table.room.home.members.filter(pk__in=gone)) if gone else ()


def _may_replay(deal: Deal, member: Member) -> bool:
    allowed = deal.game.audience != Audience.PLAYERS or deal.seat_of(member) is not None
    return allowed and deal.state.outcome is not None and not deal.game.is_sealed


def sight_for(table: LiveTable, member: Member) -> Sight | None:
    deal, user = table.deal, member.user
    assert user is not None
    if deal is None or table.is_on_the_way(member):
        return None
    seat = deal.seat_of(member)
    if member.is_covered and any(map(deal.player_of, table.on_the_phone_of(member))):
        return replace(sight_from(table, deal, None, user), south=seat)
    if seat is None and not table.room.allow_spectators:
        return None
    return sight_from(table, deal, seat, user)


def sight_from(table: LiveTable, deal: Deal, seat: int | None, user: User) -> Sight:
    """With no seat, a spectator's."""
    offline = {other.pk for other in table.members if not other.online}
    sharing = {} if deal.state.outcome else partners_among(table.members)
    return Sight(
        view_for(deal.state, seat, show_counts=deal.game.show_counts),
        tuple(
            Sitter(
                p.shown_name,
                p.is_bot,
                p.member_id in offline,
                p.leaving and not deal.state.outcome,
                p.has_stand_in and not deal.state.outcome,
                p.is_on_the_way and not (p.leaving or deal.state.outcome),
                p.member_id in sharing,
            )
            for p in deal.players
        ),
        deal.game.dealer,
        manner_for(user, deal.game, table.room),
        drops=deal.drops if deal.state.outcome else {},
        halt=halt_of(table, deal),
        is_nudged=deal.game.nudged_at is not None,
    )


def update_of_change(table: ChangingTable, member: Member) -> Update:
    update = update_for(
        table, member, table.steps, dealt=table.just_dealt, only_moved=table.only_moved
    )
    if update["game"]:
        update["hold"] = round(table.pause * 1000)
    elif table.just_stopped and (no_shows := table.no_shows(member)):
        update["say"] = [(sentences(calling_off(no_shows)), narration.ESSENTIAL)]
    return update


def update_for(
    table: LiveTable,
    member: Member,
    steps: Sequence[Step],
    *,
    dealt: bool,
    only_moved: bool = False,
) -> Update:
    """The table as `member` sees it, with `steps` narrated."""
    scene = scene_for(table, member, only_moved=only_moved)
    update = _silent_update(table, scene, room_fragments(scene))
    if (sight := scene.sight) is None:
        return update
    if scene.shows_next_deal and steps:
        # The last trick is seen at its own table, before the seats change.
        show_first(update, felt.table_fragments(table_view(sight)))
    return narrated(update, table, sight, steps, dealt=dealt)


def narrated(
    update: Update, table: LiveTable, sight: Sight, steps: Sequence[Step], *, dealt: bool = False
) -> Update:
    if latest := latest_of(sight, steps):
        update["latest"] = (sentences(latest["says"]), latest["stays"])
    if table.room.kind.is_scripted and not sight.view.is_playing:
        lines, update["cues"] = narration.until_out(sight, steps)
        update["say"] = spoken(lines)
    else:
        update["say"] = spoken(narration.narrate(sight, steps, dealt=dealt))
        update["cues"] = ["deal"] * dealt + narration.cues_of(steps)
    return update


def show_first(update: Update, fragments: Fragments) -> None:
    """They stand in for the update's own until its hold is over."""
    update["then"] = {key: update["html"][key] for key in fragments}
    update["html"] |= fragments


def summary_for(table: LiveTable, member: Member) -> Update:
    """The whole table with a short summary, for someone who has just arrived or come back."""
    scene = scene_for(table, member)
    says = narration.summary(scene.sight) if scene.sight else what_is_awaited(scene)
    update = _silent_update(table, scene, room_fragments(scene))
    update["say"] = [(sentences(says), narration.ESSENTIAL)]
    return update


def _silent_update(table: LiveTable, scene: Scene, html: Fragments) -> Update:
    return silent_update(table, html, shows_game=scene.sight is not None)


def silent_update(table: LiveTable, html: Fragments, *, shows_game: bool) -> Update:
    game = table.deal.game if table.deal and shows_game else None
    return {
        "version": table.room.version,
        "game": game.key if game else "",
        "seq": game.seq if game else 0,
        "html": dict(html),
        "say": [],
        "cues": [],
        "hold": 0,
        "clock": clock_of(table) if game else {},
    }
