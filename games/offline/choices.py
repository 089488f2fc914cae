"""Settings that were changed offline."""

from typing import Any

from django.forms import modelform_factory

from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS, preferences_saved


def save_settings(player: User, changes: dict[str, Any]) -> list[str]:
    """Only these, so what was changed elsewhere stays. Returns the labels of any it cannot take."""
    names = [name for name in PREFERENCE_FIELDS if name in changes]
    form = modelform_factory(User, fields=names)(changes, instance=User())
    form.is_valid()
    if chosen := form.cleaned_data:
        User.objects.filter(pk=player.pk).update(**chosen)
        player.refresh_from_db()
        preferences_saved.send(User, user=player)
    return [str(form[name].label) for name in names if name in form.errors]
