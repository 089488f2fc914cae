"""The room page as fragments: the table, and the people, prompts and results around it."""

from collections.abc import Collection, Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import felt, lessons, turns
from games.display.between import between_games, kept_code_of
from games.display.claims import claim_fragment
from games.display.customs import how_to_play_at
from games.display.fragments import Fragments, drawn, fragment
from games.display.gatherings import call_bar_fragment, calls_fragment
from games.display.levels import fallback_note
from games.display.people import people_fragments
from games.display.ratings import rating_sentence
from games.display.rules import differences, rules_in_force
from games.display.scene import Scene, partners_among, sitter_of
from games.engine.rules import MIN_PLAYERS
from games.models import Room
from games.tableview.actions import Actions, Circumstances
from games.tableview.messages import Message, message
from games.tableview.result import Result
from games.tableview.sight import Named, Sight
from games.tableview.whole import TableView, table_view, waiting_view, with_next_deal


def _prompts(scene: Scene, actions: Actions) -> Fragments:
    coach = lessons.coach_fragment(
        scene.room.lesson, scene.sight, met_the_point=scene.met_the_point
    )
    return {**felt.action_fragments(actions), "coach": coach}


def _table_view(scene: Scene) -> TableView:
    if scene.sight and not scene.shows_next_deal:
        return table_view(scene.sight, _circumstances(scene))
    room, sharing = scene.room, partners_among(scene.members)
    sitters = [sitter_of(m)._replace(shares_a_phone=m.pk in sharing) for m in scene.lineup]
    me = scene.lineup.index(scene.me) if scene.me in scene.lineup else None
    if scene.sight:
        finished = table_view(scene.sight, _circumstances(scene))
        return with_next_deal(
            finished, sitters, me, room.seats, anticlockwise=room.is_anticlockwise
        )
    return waiting_view(
        sitters,
        me,
        room.seats,
        what_is_awaited(scene),
        _circumstances(scene),
        anticlockwise=room.is_anticlockwise,
    )


def room_fragments(scene: Scene) -> Fragments:
    room, home, table = scene.room, scene.room.home, _table_view(scene)
    return {
        **felt.table_fragments(table),
        **felt.hand_fragments(table["hand"]),
        **_prompts(scene, table["actions"]),
        "room-name": fragment(
            "rooms/name",
            name=title_of(room, scene.table_number),
            chat=room.chat,
            stage=stage_of(scene.sight, in_progress=scene.in_progress),
        ),
        **people_fragments(scene),
        "turns": turns.turns_fragment(scene),
        **_calls(scene),
        "staff-note": fragment(
            "rooms/staff_note",
            notice=room.notice or home.notice,
            by_staff=(room if room.notice else home).notice_is_staffs,
            paused=scene.is_paused_by_staff,
            locked=room.is_locked,
            silencing=scene.silencing,
        ),
        "lasting": fragment(
            "kept/lasting",
            code=home.code,
            is_kept=home.is_kept,
            may_keep=scene.me.is_guest and home.owner_id == scene.me.user_id,
            voice_url=home.voice_url,
            voice_site=home.voice_site,
            may_report=home.voice_pinned_by_id != scene.me.user_id,
        ),
        "result": _result(scene, table["result"]),
        "claim": claim_fragment(scene),
        **between_games(scene),
        "rules": fragment(
            "rooms/rules",
            how_to_play=how_to_play_at(room),
            code=room.code,
            rules=rules_in_force(room, scene.me.user),
            i_am_host=scene.me.is_in_charge,
            differences="" if room.kind.is_scripted else differences(room),
            may_report_name=home.named_by_id not in (None, scene.me.user_id),
            both_leave=scene.me.shares_with_id is not None,
            leaving_loses=scene.is_on_the_way
            or scene.phone_has_cards
            or bool(scene.sight and scene.sight.view.is_playing and not room.kind.is_scripted),
        ),
    }


def around_the_table(scene: Scene, changed: Collection[int], *, keeps_wait: bool) -> Fragments:
    """What other people's coming and going alters. Their lines are those of the `changed`."""
    return {
        **people_fragments(scene, only=changed),
        "turns": turns.turns_fragment(scene),
        "claim": claim_fragment(scene),
        **between_games(scene, keeps_wait=keeps_wait),
    }


def at_the_table(scene: Scene) -> Fragments:
    """What it alters as well if they have a seat, or were ahead of the reader in the wait."""
    table = _table_view(scene)
    return {
        **felt.table_fragments(table),
        **felt.hand_fragments(table["hand"]),
        **felt.action_fragments(table["actions"]),
        "result": _result(scene, table["result"]),
    }


def title_of(room: Room, table_number: int) -> str:
    """The number comes first, as a phone cuts a long title short."""
    if not table_number:
        return room.title
    return _("Table %(number)d · %(room)s") % {"number": table_number, "room": room.home.title}


def _calls(scene: Scene) -> Fragments:
    if scene.calls is None:
        return {}
    code = kept_code_of(scene.room)
    is_waiting = scene.sight is None and not scene.in_progress
    return {
        "gathering": calls_fragment(code, scene.calls, scene.home_row or scene.me),
        "call-bar": call_bar_fragment(code * is_waiting, scene.calls),
    }


def what_is_awaited(scene: Scene) -> list[Message]:
    if scene.no_shows:
        return calling_off(scene.no_shows)
    stopped = [message("waiting.stopped")] * scene.was_stopped
    key = _key_of_the_wait(scene)
    if key == "waiting.seat":
        return [*stopped, *turns.my_wait(scene, "waiting.seat")]
    return [*stopped, message(key), *turns.my_wait(scene)]


def calling_off(no_shows: Sequence[Named]) -> list[Message]:
    if any(person["is_you"] for person in no_shows):
        return [message("waiting.called_off.you"), message("waiting.unrated")]
    return [message("waiting.called_off.other", names=list(no_shows)), message("waiting.unrated")]


def _key_of_the_wait(scene: Scene) -> str:
    if scene.is_on_the_way:
        return "waiting.loading"
    if scene.in_progress and scene.me in scene.lineup:
        return "waiting.next_game"
    if scene.in_progress:
        return "waiting.closed_game"
    if scene.room.closed_at:
        return "waiting.finished"
    if scene.room.kind.is_seated_by_keeper:
        return "waiting.everyone"
    if len(scene.lineup) < MIN_PLAYERS:
        return "waiting.players"
    if scene.me in scene.waiting:
        return "waiting.seat"
    if scene.me.is_in_charge:
        return "waiting.you"
    return "waiting.host"


def stage_of(sight: Sight | None, *, in_progress: bool) -> str:
    if in_progress:
        return "playing"
    return "finished" if sight else "waiting"


def _circumstances(scene: Scene) -> Circumstances:
    watches = bool(scene.sight) and scene.in_progress and scene.me.pk not in scene.playing_ids
    return Circumstances(
        take_queued=scene.take_queued,
        may_have_hints=scene.may_have_hints,
        may_skip=scene.may_skip,
        dealt_in_next=watches and scene.me in scene.lineup,
        wait=tuple(turns.my_wait(scene)) if scene.in_progress else (),
        delays=scene.delays,
    )


def _result(scene: Scene, result: Result | None) -> SafeString:
    """With what only the site knows: ratings, and the way to the replay."""
    if scene.room.kind.is_scripted or not scene.sight or not result:
        return fragment("table/result")
    standings, me = dict(enumerate(scene.standings)), scene.sight.me
    plain = {seat: standing._asdict() for seat, standing in standings.items()}
    extras = {
        "order": [(placing, plain.get(placing["seat"])) for placing in result["order"]],
        # A daily hand is replayed and shared with the rest of its day.
        "replay_url": "" if scene.daily_hand else scene.replay_url,
        "fallback_note": fallback_note(scene.fallbacks) if scene.fallbacks else "",
        "is_only_shown": scene.daily_hand is not None,
        "spoken": rating_sentence(standings[me]) if me is not None and standings else "",
    }
    return drawn("table/result", {**result, **extras})
