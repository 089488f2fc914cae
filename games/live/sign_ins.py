"""Has a person's open sockets, in every process, check at once that they are still signed in."""

from typing import Any

from django.http import HttpRequest

from accounts.models import User
from games.live.broadcast import send_on_commit


def recheck(user: User, **kwargs: Any) -> None:
    present = user.memberships.filter(left_at=None)
    send_on_commit([(member, {"type": "sign_in.changed"}) for member in present])


def recheck_after_signing_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        # Django ends the session only after this signal, which the sockets could outrun.
        request.session.delete()
        recheck(user)
