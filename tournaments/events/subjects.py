"""An event's version, which anyone who has its address may follow."""

from games.door import States, Subject, Watches
from tournaments.models import Event


def version_of(event: Event) -> str:
    return f"{event.version}.{event.check_in_is_open:d}"


def _read(watches: Watches) -> States:
    events = Event.objects.in_bulk({watch.key for watch in watches}, field_name="key")
    return {watch: version_of(events[watch.key]) for watch in watches if watch.key in events}


EVENT = Subject("event", _read)
