"""Forms that may have been left open while someone else changed what they show."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _


class StaleFormMixin(forms.BaseForm):
    """Undoes nobody's change. Bind it to a row that was read under its lock, and save under it.

    Each field in `initial` carries, hidden, what it showed. One that was left alone takes the
    row's present value. One that both changed is refused once, with that value in its error and
    what was typed still in it. A post that does not say what it was shown is taken as it is.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        if name in self.fields and self._is_stored(name):
            self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def full_clean(self) -> None:
        self.overtaken = self._catch_up() if self.is_bound else []
        super().full_clean()
        for name in self.overtaken:
            wording = _(
                "While you were editing, this became “%(value)s”. Save again to replace it."
            )
            self.add_error(name, wording % {"value": _in_words(self[name])})

    def is_edited(self, name: str) -> bool:
        """Whether they changed it from what they were shown."""
        bound = self[name]
        shown = self.data.get(bound.html_initial_name)
        return shown is not None and _differ(bound.field, shown, bound.data)

    def changes(self) -> dict[str, Any]:
        """Of a valid form. If it was bound outside the lock, check these again under it."""
        stored = (name for name in self.cleaned_data if self._is_stored(name))
        return {n: self.cleaned_data[n] for n in stored if self.cleaned_data[n] != self.initial[n]}

    def merge(self, name: str, shown: str, typed: str, present: Any) -> str | None:
        """For a subclass to join two changes to one field. None means that it cannot be done."""
        return None

    def _is_stored(self, name: str) -> bool:
        is_new = isinstance(self, forms.ModelForm) and self.instance.pk is None
        return name in self.initial and not is_new

    def _catch_up(self) -> list[str]:
        """Returns the names of the fields that both have changed."""
        data: Any = self.data.copy() if isinstance(self.data, QueryDict) else dict(self.data)
        overtaken = []
        for bound in self:
            if not self._is_stored(bound.name):
                continue
            field, shown = bound.field, data.get(bound.html_initial_name)
            present = "" if bound.initial is None else field.prepare_value(bound.initial)
            data[bound.html_initial_name] = present
            if shown is None or not _differ(field, shown, present):
                continue
            if not self.is_edited(bound.name):
                data[bound.html_name] = present
            elif (merged := self.merge(bound.name, shown, bound.data or "", present)) is not None:
                data[bound.html_name] = merged
            elif _differ(field, present, bound.data):
                overtaken.append(bound.name)
        self.data = data
        return overtaken


def _differ(field: forms.Field, one: Any, other: Any) -> bool:
    with suppress(ValidationError):
        # A browser sends every line break as two characters.
        first, second = (str(field.to_python(each)).splitlines() for each in (one, other))
        return first != second
    return True


def _in_words(bound: forms.BoundField) -> object:
    if isinstance(bound.field, forms.BooleanField):
        return _("Yes") if bound.initial else _("No")
    labels = {str(value): label for value, label in getattr(bound.field, "choices", ())}
    return labels.get(str(bound.initial), "" if bound.initial is None else bound.initial)
