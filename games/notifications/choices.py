"""Which kinds a person wants, their quiet hours and their time zone."""

from datetime import time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.stale_forms import StaleFormMixin
from games.models import NotificationChoices
from games.notifications.kinds import KINDS

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
_USUAL_NIGHT = (time(23), time(7))
_zones = cache(available_timezones)


def choices_of(user: User) -> NotificationChoices:
    try:
        return user.notification_choices
    except NotificationChoices.DoesNotExist:
        return NotificationChoices(user_id=user.pk)


def note_zone(user: User, name: str) -> None:
    """A zone that this machine does not know leaves the last one in force."""
    if name != choices_of(user).time_zone and name in _zones():
        NotificationChoices.objects.update_or_create({"time_zone": name}, user=user)


class ChoicesForm(StaleFormMixin, forms.Form):
    has_quiet_hours = forms.BooleanField(label=_("Keep quiet hours"), required=False)
    quiet_from = forms.TypedChoiceField(label=_("Quiet from"), choices=_HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(label=_("Quiet until"), choices=_HOURS, coerce=int)

    def __init__(self, choices: NotificationChoices, data: Any = None) -> None:
        start, end = choices.quiet_from or _USUAL_NIGHT[0], choices.quiet_until or _USUAL_NIGHT[1]
        initial = {name: name not in choices.kinds_off for name in KINDS} | {
            "has_quiet_hours": choices.quiet_from is not None,
            "quiet_from": start.hour,
            "quiet_until": end.hour,
        }
        super().__init__(data, initial=initial)
        for name, kind in KINDS.items():
            self.fields[name] = forms.BooleanField(label=kind.label, required=False)

    @property
    def kinds(self) -> list[forms.BoundField]:
        return [self[name] for name in KINDS]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("has_quiet_hours") and chosen.get("quiet_from", -1) == chosen.get(
            "quiet_until"
        ):
            self.add_error("quiet_until", _("Choose a different hour from the first."))


@transaction.atomic
def save_choices(user: User, posted: Any) -> ChoicesForm:
    """Nothing is changed unless the form that comes back is valid."""
    choices = NotificationChoices.objects.select_for_update().get_or_create(user=user)[0]
    form = ChoicesForm(choices, posted)
    if form.is_valid():
        chosen = form.cleaned_data
        choices.kinds_off = [name for name in KINDS if not chosen[name]]
        is_quiet = chosen["has_quiet_hours"]
        choices.quiet_from = time(chosen["quiet_from"]) if is_quiet else None
        choices.quiet_until = time(chosen["quiet_until"]) if is_quiet else None
        choices.save()
    return form
