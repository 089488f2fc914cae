"""The room page as fragments: the table, and the people, prompts and results around it."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import felt, lessons, narration
from games.display.fragments import Fragments, fragment
from games.display.scene import Scene
from games.display.sight import Sight, Sitter
from games.engine import Action, TakeCards
from games.engine.rules import MIN_PLAYERS
from games.models import Member, Room


class Person(NamedTuple):
    id: int
    sitter: Sitter
    role: str
    is_me: bool
    is_host: bool
    removable: bool
    muted: bool


def room_fragments(scene: Scene) -> Fragments:
    room = scene.room
    if scene.sight:
        table = felt.game_fragments(scene.sight)
    else:
        sitters = [sitter_of(member) for member in scene.lineup]
        me = scene.lineup.index(scene.me) if scene.me in scene.lineup else None
        table = felt.waiting_fragments(sitters, me, room.seats, waiting_sentence(scene))
    return {
        **table,
        "room-name": fragment("rooms/name", name=room.name, chat=room.chat, stage=_stage(scene)),
        "people": fragment(
            "rooms/people",
            code=room.code,
            people=tuple(_person(scene, member) for member in scene.members),
            i_am_host=scene.me.is_host,
        ),
        "actions": _actions(scene),
        "result": _result(scene.sight) if not room.lesson else fragment("table/result"),
        "between": _between_games(scene),
        "tally": _tally(scene),
        "coach": lessons.coach_fragment(room.lesson, scene.sight),
        "rules": fragment(
            "rooms/rules",
            code=room.code,
            rules=rules_in_force(room),
            i_am_host=scene.me.is_host and not room.lesson,
            leaving_loses=bool(scene.sight and scene.sight.view.is_playing and not room.lesson),
        ),
    }


def sitter_of(member: Member) -> Sitter:
    return Sitter(member.name, bool(member.bot), not member.online)


def rules_in_force(room: Room) -> tuple[tuple[str, str], ...]:
    def yes_or_no(value: bool) -> str:
        return _("Yes") if value else _("No")

    rules = [
        (_("Rules"), room.preset_name),
        (_("Seats"), str(room.seats)),
        (_("Draw when your last card wins"), room.get_power_display()),
        (_("Take Cards"), room.get_take_cards_display()),
        (_("Hide Ace of Spades"), yes_or_no(room.hide_ace)),
        (_("Turn timer"), room.get_turn_seconds_display()),
        (_("When time runs out"), room.get_on_timeout_display() if room.turn_seconds else ""),
        (_("Show card counts"), yes_or_no(room.show_counts)),
        (_("Allow spectators"), yes_or_no(room.allow_spectators)),
        (_("Chat"), room.get_chat_display()),
        (_("In the lobby"), yes_or_no(room.is_public)),
    ]
    return tuple((name, value) for name, value in rules if value)


def waiting_sentence(scene: Scene) -> str:
    if scene.in_progress:
        return _("A game is on, closed to spectators. You will be dealt in next time.")
    if len(scene.lineup) < MIN_PLAYERS:
        return _("Waiting for players: a game needs at least three.")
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
    else:
        role = _("watching") if member.only_watching else _("waiting for a seat")
    return Person(
        member.pk,
        sitter_of(member),
        role,
        is_me=member == scene.me,
        is_host=member.is_host,
        removable=not (playing and member.online),
        muted=member.pk in scene.me.muted_ids,
    )


def _actions(scene: Scene) -> SafeString:
    sight = scene.sight
    if not sight or not sight.view.is_playing:
        waiting = scene.in_progress and scene.me.pk not in scene.playing_ids
        return fragment(
            "table/actions",
            may_skip=scene.only_bots_left and scene.me.is_host and not scene.room.lesson,
            dealt_in_next=bool(sight) and waiting and scene.me in scene.lineup,
        )
    view = sight.view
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
    )


def _result(sight: Sight | None) -> SafeString:
    if not sight or not (outcome := sight.view.outcome):
        return fragment("table/result")

    def fate(seat: int) -> str:
        if seat == outcome.bhaabi:
            return sight.words.bhaabi
        return _("dropped out") if seat in sight.view.dropped else _("got away")

    return fragment(
        "table/result",
        headline=narration.turn_sentence(sight),
        reason=narration.ending_sentence(outcome.ending),
        order=tuple(
            (sight.sitters[seat], fate(seat), seat == outcome.bhaabi) for seat in outcome.order
        ),
    )


def _between_games(scene: Scene) -> SafeString:
    if scene.in_progress or scene.room.lesson:
        return fragment("rooms/between")
    return fragment(
        "rooms/between",
        code=scene.room.code,
        i_am_host=scene.me.is_host,
        again=scene.sight is not None,
        too_few=len(scene.lineup) < MIN_PLAYERS,
        free_seat=len(scene.lineup) < scene.room.seats,
        only_watching=scene.me.only_watching,
        may_watch=scene.room.allow_spectators,
    )


def _tally(scene: Scene) -> SafeString:
    if scene.in_progress or scene.room.lesson:
        return fragment("rooms/tally")
    tallied = sorted((m for m in scene.members if m.games_played), key=lambda m: m.losses)
    rows = tuple((sitter_of(member), member.losses, member.games_played) for member in tallied)
    return fragment("rooms/tally", tally=rows)
