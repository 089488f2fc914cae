"""Playing on from a position in a replay."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import DEFAULT_BOT
from games.engine.record import Record
from games.errors import RefusedError
from games.live import play
from games.models import Room
from games.rooms import admission, membership
from games.rooms.opening import new_table


def open_practice(record: Record, dealer: int | None, seat: int, user: User) -> Room:
    """Play on from the end of `record` in `seat`, with bots in the others."""
    admission.check_may_play(user)
    state = record.last_state()
    if state.outcome or not state.is_in(seat):
        raise RefusedError(_("Choose a player who is still in the game at this move."))
    room = Room(name=_("Playing on"), seats=len(state.hands), turn_seconds=0, **asdict(state.rules))
    with new_table(room) as table:
        for each in range(room.seats):
            if each == seat:
                membership.add_person(table, user)
            else:
                membership.add_bot(table, DEFAULT_BOT)
        play.begin_game(table, table.lineup, record.setup, dealer, practice_after=record.moves)
    return room
