"""The code that is shown in the hall of an event with real cards."""

import secrets

from django.http import HttpRequest

from accounts import throttle
from accounts.models import User
from games.door import codes
from tournaments.events.acting import organising
from tournaments.events.lock import note
from tournaments.models import Deed, Event, Hall, Venue
from tournaments.models.hall import HALL_CODE_LENGTH

# A whole hall may share one address, and scan a sheet that is out of date.
WRONG_CODES = throttle.Limit("hall-codes", times=200, seconds=600, is_on_guesses=True)


def hall_of(event: Event) -> Hall:
    """It is made when it is first shown."""
    return Hall.objects.get_or_create(event=event, defaults={"code": _new_code()})[0]


def change_code(event_id: int, organiser: User) -> None:
    with organising(event_id, organiser) as event:
        Hall.objects.update_or_create(event=event, defaults={"code": _new_code()})
        note(event, organiser, Deed.NEW_HALL_CODE)


def find(request: HttpRequest, typed: str) -> Hall | None:
    """Takes a whole address too. Even a right code is refused after too many wrong ones."""
    code = codes.normalise(typed.rstrip("/ ").rpartition("/")[2])
    halls = Hall.objects.select_related("event").filter(event__venue=Venue.CARDS)
    hall = halls.filter(code=code).first()
    (throttle.check if hall else throttle.spend)(WRONG_CODES, request)
    return hall


def _new_code() -> str:
    while True:
        code = "".join(secrets.choice(codes.ALPHABET) for _ in range(HALL_CODE_LENGTH))
        if not Hall.objects.filter(code=code).exists():
            return code
