"""A room's open calls to the table, with who has answered what."""

from django.db.models import QuerySet

from accounts.queries import built_once
from games.display.gatherings import Answerer, Call
from games.models import Gathering, GatheringAnswer, Member, Room


@built_once
def _open_at(room_id: int) -> QuerySet[Gathering]:
    return Gathering.objects.still_open().filter(room=room_id)


def calls_at(room: Room) -> tuple[Call, ...]:
    """The soonest first. A second table shows those of its room."""
    if not (room.is_kept or room.parent_id):
        return ()
    home_id = room.parent_id or room.pk
    if not (calls := _open_at(home_id)):
        return ()
    answers = list(GatheringAnswer.objects.filter(gathering__in=calls).order_by("given_at"))
    users = {call.caller_id for call in calls} | {answer.user_id for answer in answers}
    rows = Member.objects.filter(
        room=home_id, user__in=users, regular__has_left=False, regular__is_banned=False
    )
    people = {row.user_id or 0: Answerer(row.regular_id or 0, row.name) for row in rows}
    return tuple(_call(call, answers, people) for call in calls)


def _call(call: Gathering, answers: list[GatheringAnswer], people: dict[int, Answerer]) -> Call:
    latest = {
        person.regular_id: (person, answer.is_coming)
        for answer in answers
        if answer.gathering_id == call.pk and (person := people.get(answer.user_id))
    }
    return Call(
        call.pk,
        call.starts_at,
        call.is_for_now,
        call.has_begun,
        people.get(call.caller_id),
        coming=tuple(person for person, is_coming in latest.values() if is_coming),
        not_coming=tuple(person for person, is_coming in latest.values() if not is_coming),
    )
