"""Connects the record and the calls to the rest of the site. `apps.py` calls it once."""

from accounts.deletion import account_deleting
from accounts.export import exporting
from accounts.guests import guest_merging
from games.kept import telling as of_rooms
from games.kept.calls import personal_data as calls
from games.kept.calls import telling as of_calls
from games.kept.calls.subjects import GATHERING
from games.kept.record import merging
from games.kept.record import personal_data as record
from games.news.subjects import offer
from games.notifications.kinds import register


def connect() -> None:
    """After a deleted account's names are erased, and before a guest's rows move."""
    offer(GATHERING)
    register(of_calls.CALLED, of_calls.ITS_TIME, of_rooms.ROLE, of_rooms.DISUSE)
    guest_merging.connect(merging.part_from_other_accounts)
    guest_merging.connect(calls.adopt)
    for part in (calls, record):
        exporting.connect(part.export)
        account_deleting.connect(part.erase)
