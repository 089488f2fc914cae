"""When a room's page is out of date about its calls. Only the room's people may hear it."""

from games.display.gatherings import Call
from games.live.gatherings import calls_at
from games.models import Member
from games.news.subjects import States, Subject, Watches, people_among, version_of


def version_of_calls(calls: tuple[Call, ...]) -> str:
    return version_of(*calls)


def _read(watches: Watches) -> States:
    asking = people_among(watches)
    members = Member.objects.filter(
        user__in=asking.values(),
        room__code__in={watch.key for watch in asking},
        room__is_kept=True,
        regular__has_left=False,
        regular__is_banned=False,
    ).select_related("room")
    rooms = {(member.user_id, member.room.code): member.room for member in members}
    versions = {room: version_of_calls(calls_at(room)) for room in set(rooms.values())}
    found = {watch: rooms.get((user.pk, watch.key)) for watch, user in asking.items()}
    return {watch: versions[room] for watch, room in found.items() if room}


GATHERING = Subject("gathering", _read)
