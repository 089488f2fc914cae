"""The home page's list of public rooms, which anyone may follow."""

from games.models import TableRules
from games.news.subjects import States, Subject, Watches, version_of
from games.rooms import lobby

_SHOWN = ("pk", "name", "seats", "people", "bots", "in_progress")


def _read(watches: Watches) -> States:
    rules = (field.name for field in TableRules._meta.fields)
    return dict.fromkeys(watches, version_of(*lobby.public_rooms().values_list(*_SHOWN, *rules)))


LOBBY = Subject("lobby", _read)
