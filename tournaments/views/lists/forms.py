"""The list itself, how it is read, and what the organiser changes in its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.names import tidy
from tournaments.events.importing import Amendments
from tournaments.roster import MAX_FILE_BYTES, Choices, Reading, texts
from tournaments.roster.columns import HEADER_WITHIN
from tournaments.roster.rows import MAX_CELL_LENGTH, Candidate
from tournaments.views.lists.draft import Draft

ROW_FIELDS = {"name": _("Name"), "email": _("Email"), "username": _("Username"), "seed": _("Seed")}
_COLUMNS = {
    "name": _("Names, or first names"),
    "last_name": _("Surnames"),
    "email": _("Email addresses"),
    "username": _("Usernames"),
    "seed": _("Seeds"),
}
_SEPARATORS = {
    texts.LINES: _("Nothing: one name to a line"),
    "comma": _("Commas"),
    "semicolon": _("Semicolons"),
    "tab": _("Tab characters"),
    "bar": _("Upright bars"),
    "urdu-comma": _("Urdu commas"),
    texts.SPACES: _("Two or more spaces"),
}


class RosterForm(forms.Form):
    pasted = forms.CharField(
        label=_("Paste names, one to a line"),
        required=False,
        strip=False,
        max_length=MAX_FILE_BYTES,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text=_("A list from WhatsApp or Telegram can be pasted as it is."),
    )
    file = forms.FileField(
        label=_("Or choose a CSV or xlsx file"),
        required=False,
        help_text=_("Up to 1 MB and 1,000 people. A form’s download can be used as it is."),
    )

    def clean(self) -> dict[str, Any]:
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if not self.errors and bool(pasted.strip()) == bool(file):
            raise forms.ValidationError(_("Paste a list or choose a file: one of the two."))
        return self.cleaned_data

    def draft(self) -> Draft:
        if file := self.cleaned_data["file"]:
            return Draft(file.read(MAX_FILE_BYTES + 1), False, Choices())
        return Draft(self.cleaned_data["pasted"].encode(), True, Choices("utf-8"))


class ReadingForm(forms.Form):
    """Offers only what applies to this list, and starts at how it was read."""

    def __init__(self, draft: Draft, reading: Reading, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="read")
        self.draft, self.reading, used = draft, reading, reading.used
        if len(reading.sheets) > 1:
            self._offer("sheet", _("Sheet"), [(each, each) for each in reading.sheets], used.sheet)
        if not reading.is_workbook:
            if not draft.is_pasted:
                self._offer("encoding", _("Encoding"), texts.ENCODINGS.items(), used.encoding)
            self._offer("separator", _("Between columns"), _SEPARATORS.items(), used.separator)
        if used.columns is not None:
            rows = [(r.number, f"{r.number}. {r.text[:50]}") for r in reading.rows[:HEADER_WITHIN]]
            self._offer("header", _("Row of headings"), [(0, _("No such row")), *rows], used.header)
            columns = [("", _("No such column")), *self._columns()]
            for name, label in _COLUMNS.items():
                self._offer(name, label, columns, used.columns.get(name, ""))

    def _offer(
        self, name: str, label: Any, choices: Iterable[tuple[Any, Any]], now: object
    ) -> None:
        offered = {str(value): text for value, text in choices}
        if str(now) not in offered:
            offered = {str(now): now or _("Choose one")} | offered
        self.fields[name] = forms.ChoiceField(
            label=label, choices=list(offered.items()), initial=str(now), required=False
        )

    def _columns(self) -> list[tuple[int, str]]:
        """Each by its heading and its first value."""
        rows = [row for row in self.reading.rows if row.number >= (self.reading.used.header or 0)]
        described = []
        for column in range(max((len(row.cells) for row in rows), default=0)):
            if cells := [row.cell(column)[:40] for row in rows if row.cell(column)][:2]:
                described.append((column, f"{column + 1}. {' · '.join(cells)}"))
        return described

    def choices(self, *, is_confirmed: bool) -> Choices:
        """A change undoes the choices that depend on it. `is_confirmed` settles a doubt."""
        before, used = self.draft.choices, self.reading.used
        if not self.is_valid() or any(self.add_prefix(n) not in self.data for n in self.fields):
            return before
        chosen, changed = self.cleaned_data, self.changed_data
        if "sheet" in changed:
            return Choices(sheet=chosen["sheet"])
        if "separator" in changed:
            return Choices(chosen.get("encoding", before.encoding), chosen["separator"])
        if "encoding" in changed:
            before = replace(before, encoding=chosen["encoding"])
        if "header" in changed:
            before = replace(before, header=int(chosen["header"] or 0), columns=None)
        settles = is_confirmed and bool(self.reading.doubt) and not changed
        if used.columns is not None and (settles or _COLUMNS.keys() & changed):
            columns = {name: int(chosen[name]) for name in _COLUMNS if chosen[name]}
            before = replace(before, header=int(chosen["header"] or 0), columns=columns)
        return replace(before, sheet=used.sheet) if settles or changed else before


def amended(before: Amendments, rows: Sequence[Candidate], posted: QueryDict) -> Amendments:
    """A page posts only its own rows. `ticked` says which of them were ticked when it was sent."""
    edits, ticks = dict(before.edits), dict(before.ticks)
    was_ticked, is_ticked = set(posted.get("ticked", "").split()), set(posted.getlist("take"))
    for row in rows:
        own = dict(edits.get(row.number, {}))
        for name in ROW_FIELDS:
            if (typed := posted.get(f"{name}-{row.number}")) is not None:
                own[name] = tidy(typed[:MAX_CELL_LENGTH])
        own = {
            name: value for name, value in own.items() if value != tidy(row.values.get(name, ""))
        }
        if own != edits.get(row.number, {}):
            edits[row.number] = own
            # Whoever corrects a row wants it.
            if str(row.number) not in was_ticked and (row.left_out or row.number in ticks):
                ticks[row.number] = True
        if (str(row.number) in was_ticked) != (str(row.number) in is_ticked):
            ticks[row.number] = str(row.number) in is_ticked
    return Amendments(edits, ticks)
