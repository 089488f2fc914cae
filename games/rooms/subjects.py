"""The home page's list of public rooms, which anyone may follow."""

from games.news.subjects import States, Subject, Watches
from games.rooms import lobby


def _read(watches: Watches) -> States:
    return dict.fromkeys(watches, lobby.listing_for(None).version)


LOBBY = Subject("lobby", _read)
