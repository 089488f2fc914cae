"""Changing a person's name everywhere that it was copied."""

import secrets

from django.dispatch import Signal

from accounts.lookalikes import lookalike_key
from accounts.models import User
from games.live.redrawing import changing
from games.live.table import read_table
from games.models import room_names
from games.rooms import chat

# Sent with `user`, who has the new name, for other apps to change their copies.
renamed = Signal()


def neutral_name() -> str:
    while True:
        name = f"Player {100_000 + secrets.randbelow(900_000)}"
        if not User.objects.filter(lookalike_key=lookalike_key(name)).exists():
            return name


def rename(user: User, name: str) -> None:
    """Call inside a transaction."""
    former, field = user.name, "nickname" if user.is_guest else "username"
    setattr(user, field, name)
    user.save(update_fields=[field])
    with changing(user) as room_ids:
        user.named_rooms.filter(name__contains=former).update(
            name=room_names.NEUTRAL, has_default_name=True, named_by=None
        )
        user.seats.update(name=name)
        user.memberships.update(name=name)
        for room_id in room_ids:
            table = read_table(room_id)
            chat.resend_history(table)
    renamed.send(User, user=user)
