"""Tells a home page that is left open of arrivals, games and calls in its reader's rooms."""

from collections import defaultdict

from games.home import own_rooms
from games.kept.calls.finding import open_calls
from games.models import Game
from games.news.subjects import States, Subject, Watches, people_among, version_of


def _read(watches: Watches) -> States:
    people = people_among(watches)
    listed = own_rooms.listed_for(set(people.values())).order_by("room")
    rows = list(listed.values_list("user", "room", "room__name"))
    room_ids = {room_id for _user, room_id, _name in rows}
    facts: dict[int, list[object]] = defaultdict(list)
    for room_id, *fact in (
        *own_rooms.online_in(room_ids).values_list("room", "name"),
        *Game.objects.filter(room__in=room_ids, finished_at=None).values_list("room", "pk"),
    ):
        facts[room_id].append(fact)
    for room_id, call in open_calls(room_ids).items():
        facts[room_id].append((call.pk, call.has_begun))
    shown: dict[int, list[object]] = defaultdict(list)
    for user_id, room_id, name in rows:
        shown[user_id].append((room_id, name, facts[room_id]))
    return {watch: version_of(shown[user.pk]) for watch, user in people.items()}


HOME = Subject("home", _read)
