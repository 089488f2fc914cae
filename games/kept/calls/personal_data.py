"""A person's calls and answers: exported, taken into their account, and deleted with it."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.kept.calls import calling
from games.live.changes import NoChangeError, changing_table
from games.models import Gathering, Regular


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    calls = user.gatherings.values("called_at", "starts_at", room_name=F("room__name"))
    answers = user.gathering_answers.values(
        "is_coming",
        "given_at",
        starts_at=F("gathering__starts_at"),
        room_name=F("gathering__room__name"),
    )
    return {"table_calls": list(calls), "answers_to_table_calls": list(answers)}


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    guest.gatherings.update(caller=account)
    account.gathering_answers.filter(gathering__answers__user=guest).delete()
    guest.gathering_answers.update(user=account)


def erase(user: User, **kwargs: Any) -> None:
    called_at = Gathering.objects.filter(room__members__user=user).values_list("room", flat=True)
    for room_id in sorted(set(called_at)):
        with changing_table(room_id):
            if (
                regular := Regular.objects.filter(room=room_id, members__user=user).first()
            ) is None:
                raise NoChangeError
            calling.forget(regular)
    user.gatherings.all().delete()
    user.gathering_answers.all().delete()
