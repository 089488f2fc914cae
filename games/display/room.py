"""The room page as fragments: the table, and the people, prompts and results around it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import endings, felt, lessons, narration
from games.display.fragments import Fragments, fragment
from games.display.ratings import rating_sentence
from games.display.rules import rules_in_force
from games.display.scene import Scene
from games.display.sight import Sitter
from games.engine import Action, Event, Happened, TakeCards
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import Member

_ORDINARY = {Happened.LED, Happened.PLAYED, Happened.TOCHOO, Happened.WON_TRICK, Happened.PICKED_UP}


class Person(NamedTuple):
    id: int
    sitter: Sitter
    role: str
    is_me: bool
    is_host: bool
    removable: bool
    muted: bool
    bot: str = ""


def changed_by(scene: Scene, events: Sequence[Event]) -> Fragments:
    """Most moves are ordinary cards, after which most of the page need not be drawn again."""
    if not scene.sight or not events or any(event.kind not in _ORDINARY for event in events):
        return room_fragments(scene)
    return felt.changed_by(scene.sight, events) | _prompts(scene)


def _prompts(scene: Scene) -> Fragments:
    coach = lessons.coach_fragment(scene.room.lesson, scene.sight)
    return {"actions": _actions(scene), "coach": coach}


def room_fragments(scene: Scene) -> Fragments:
    room = scene.room
    if scene.sight:
        table = felt.table_fragments(scene.sight) | felt.hand_fragments(scene.sight)
    else:
        sitters = [sitter_of(member) for member in scene.lineup]
        me = scene.lineup.index(scene.me) if scene.me in scene.lineup else None
        table = felt.waiting_fragments(sitters, me, room.seats, waiting_sentence(scene))
    return {
        **table,
        **_prompts(scene),
        "room-name": fragment("rooms/name", name=room.title, chat=room.chat, stage=_stage(scene)),
        "people": fragment(
            "rooms/people",
            code=room.code,
            people=tuple(_person(scene, member) for member in scene.members),
            muted_leavers=tuple((member.pk, member.name) for member in scene.muted_leavers),
            i_am_host=scene.me.is_host,
        ),
        "staff-note": fragment(
            "rooms/staff_note",
            notice=room.notice,
            by_staff=room.notice_is_staffs,
            paused=scene.is_paused,
            locked=room.is_locked,
            silencing=scene.silencing,
        ),
        "result": _result(scene),
        "between": _between_games(scene),
        "tally": _tally(scene),
        "rules": fragment(
            "rooms/rules",
            code=room.code,
            rules=rules_in_force(room, scene.me.user),
            i_am_host=scene.me.is_host and not room.lesson,
            may_report_name=room.named_by_id not in (None, scene.me.user_id),
            leaving_loses=bool(scene.sight and scene.sight.view.is_playing and not room.lesson),
        ),
    }


def sitter_of(member: Member) -> Sitter:
    return Sitter(member.name, member.is_bot, not member.online)


def waiting_sentence(scene: Scene) -> str:
    stopped = [_("The game was stopped, and counts for nobody.")] * scene.was_stopped
    return " ".join([*stopped, _what_is_awaited(scene)])


def _what_is_awaited(scene: Scene) -> str:
    if scene.in_progress and scene.me in scene.lineup:
        return _("A game is on, closed to spectators. You will be dealt in next time.")
    if scene.in_progress:
        return _("A game is on, closed to spectators.")
    if scene.room.closed_at:
        return _("This table has finished.")
    if scene.room.event_url:
        return _("The cards are dealt when everyone is here.")
    if len(scene.lineup) < MIN_PLAYERS:
        return _("Waiting for players: a game needs at least three.")
    if scene.me not in scene.lineup and not scene.me.only_watching:
        return _("Every seat is taken, so you are waiting for one.")
    if scene.me.is_host:
        return _("Ready when you are.")
    return _("Waiting for the host to deal.")


def _stage(scene: Scene) -> str:
    if scene.in_progress:
        return "playing"
    return "finished" if scene.sight else "waiting"


def _person(scene: Scene, member: Member) -> Person:
    playing = member.pk in scene.playing_ids
    if playing:
        role = ""
    elif member in scene.lineup:
        role = _("next game") if scene.in_progress else ""
    elif member.is_bot and scene.room.is_hosted:
        role = _("gives up its seat")
    else:
        role = _("watching") if member.only_watching else _("waiting for a seat")
    return Person(
        member.pk,
        sitter_of(member),
        role,
        is_me=member == scene.me,
        is_host=member.is_host,
        removable=not (playing and member.online) or member.is_remote,
        muted=member.pk in scene.me.muted_ids,
        bot=member.bot,
    )


def _actions(scene: Scene) -> SafeString:
    sight = scene.sight
    if not sight or not sight.view.is_playing:
        waiting = scene.in_progress and scene.me.pk not in scene.playing_ids
        return fragment(
            "table/actions",
            may_skip=scene.may_skip,
            dealt_in_next=bool(sight) and waiting and scene.me in scene.lineup,
        )
    view = sight.view
    if sight.sitters[view.seat or 0].leaving:
        return fragment("table/actions", leaving=True)
    may_take = view.rules.take_cards is TakeCards.FREE and len(view.others_in) > 1
    return fragment(
        "table/actions",
        neighbour=sight.name(view.others_in[0]),
        neighbour_seat=view.others_in[0],
        asked_by=sight.name(view.leader) if Action.GIVE in view.actions else "",
        may_ask=Action.ASK in view.actions,
        may_take=may_take and not scene.take_queued,
        take_queued=scene.take_queued,
        may_offer=Action.OFFER in view.actions,
        offer_made=view.offer_from == view.seat,
        may_accept=Action.ACCEPT in view.actions,
        bhaabi=sight.words.bhaabi,
        hints=scene.may_have_hints,
    )


def _result(scene: Scene) -> SafeString:
    sight = scene.sight
    if scene.room.lesson or not sight or not (outcome := sight.view.outcome):
        return fragment("table/result")

    def fate(seat: int) -> str:
        if seat == outcome.bhaabi:
            return sight.words.bhaabi
        return _("dropped out") if seat in sight.view.dropped else _("got away")

    return fragment(
        "table/result",
        headline=narration.turn_sentence(sight),
        reason=endings.verdict(sight),
        order=tuple(
            (
                sight.sitters[seat],
                fate(seat),
                seat not in sight.view.away,
                scene.standings[seat] if scene.standings else None,
            )
            for seat in outcome.order
        ),
        replay_url=scene.replay_url,
        spoken=rating_sentence(scene.standings[sight.me])
        if scene.standings and sight.me is not None
        else "",
    )


def _between_games(scene: Scene) -> SafeString:
    if scene.in_progress or scene.room.lesson:
        return fragment("rooms/between")
    if scene.room.event_url:
        return fragment(
            "events/between",
            event_url=scene.room.event_url,
            played=scene.sight is not None,
            over=scene.room.closed_at is not None,
        )
    if scene.room.is_ranked:
        return fragment(
            "ranked/between",
            rated=bool(scene.standings) or scene.sight is None,
            by_ear=scene.room.is_by_ear,
        )
    unseated = [m for m in scene.members if not m.only_watching and m not in scene.lineup]
    return fragment(
        "rooms/between",
        code=scene.room.code,
        i_am_host=scene.me.is_host,
        again=scene.sight is not None,
        too_few=len(scene.lineup) < MIN_PLAYERS,
        free_seat=len(scene.lineup) < scene.room.seats,
        unseated=sum(not member.is_bot for member in unseated),
        spare_bots=sum(member.is_bot for member in unseated),
        may_add_seats=scene.room.seats < MAX_PLAYERS,
        only_watching=scene.me.only_watching,
        may_watch=scene.room.allow_spectators,
    )


def _tally(scene: Scene) -> SafeString:
    if scene.in_progress or scene.room.lesson or not scene.room.is_hosted:
        return fragment("rooms/tally")
    tallied = [member for member in scene.members if member.games_played]
    rows = tuple(
        (sitter_of(member), member.left_at is not None, member.losses, member.games_played)
        for member in sorted([*tallied, *scene.former_players], key=lambda member: member.losses)
    )
    return fragment("rooms/tally", tally=rows)
