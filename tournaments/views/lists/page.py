"""One address takes a list, shows and amends its preview, and adds it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import RefusedError
from tournaments.events import importing
from tournaments.events.importing import Amendments, Fate, Line
from tournaments.roster import Reading, RosterError, read_list, texts
from tournaments.roster.errors import TextError
from tournaments.views.access import Visit, organisers_page, signed_in
from tournaments.views.lists.draft import Draft
from tournaments.views.lists.forms import ROW_FIELDS, ReadingForm, RosterForm, amended

# Each row posts up to five fields, and Django takes 1,000.
ROWS_A_PAGE = 100
_VIEWS = {"add": (Fate.ENTERS, Fate.WAITS), "out": (Fate.SKIPPED, Fate.FAULTY)}


@organisers_page
def import_players(visit: Visit) -> HttpResponse:
    request = visit.request
    if "list" in request.POST:
        try:
            return _amend_or_add(visit, Draft.unsigned(request.POST["list"], visit.event))
        except signing.BadSignature:
            refusal = _("That preview is not this event’s. Nothing was added.")
            return _page(visit, form=RosterForm(), refusal=refusal)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        draft = form.draft()
        try:
            return _preview(visit, draft, _read(draft))
        except RosterError as error:
            form.add_error("pasted" if draft.is_pasted else "file", str(error))
    return _page(visit, form=form)


def _page(visit: Visit, **context: Any) -> HttpResponse:
    return render(visit.request, "events/import.html", context | {"event": visit.event})


def _read(draft: Draft) -> Reading:
    try:
        return read_list(draft.content, draft.choices)
    except TextError as error:
        return Reading(replace(draft.choices, columns=None), doubt=str(error))


def _amend_or_add(visit: Visit, before: Draft) -> HttpResponse:
    posted, reading = visit.request.POST, _read(before)
    draft = replace(
        before,
        choices=ReadingForm(before, reading, posted).choices(is_confirmed="update" in posted),
        amendments=amended(before.amendments, reading.candidates, posted),
    )
    if draft.choices != before.choices:
        was, reading = reading.used, _read(draft)
        if (was.sheet, was.separator) != (reading.used.sheet, reading.used.separator):
            draft.amendments = Amendments()  # The rows' numbers now mean other rows.
    if posted.keys() & {"update", "page", "show"} or draft != before or reading.doubt:
        return _preview(visit, draft, reading, is_changed=draft != before)
    organiser = signed_in(visit.request)
    try:
        lines = importing.add_all(
            visit.event.pk, organiser, reading.candidates, draft.amendments, draft.previewed
        )
    except RefusedError as refusal:
        return _preview(visit, draft, reading, refusal=str(refusal))
    _tell_of(visit.request, lines)
    return redirect("event_players", visit.event.key)


def _tell_of(request: HttpRequest, lines: Sequence[Line]) -> None:
    added = sum(line.is_added for line in lines)
    wording = ngettext("%(count)d player was added.", "%(count)d players were added.", added)
    said = [wording % {"count": added}]
    if faulty := [str(line.row.number) for line in lines if line.fate is Fate.FAULTY]:
        rows = ", ".join(faulty[:20]) + "…" * (len(faulty) > 20)
        said.append(
            _("Rows that were not corrected, and were left out: %(rows)s.") % {"rows": rows}
        )
    messages.success(request, " ".join(said))


def _preview(visit: Visit, draft: Draft, reading: Reading, **context: Any) -> HttpResponse:
    try:
        lines = importing.preview(visit.event, reading.candidates, draft.amendments)
    except RefusedError as refusal:
        lines, context["refusal"] = [], str(refusal)
    if not (reading.candidates or reading.doubt):
        context["refusal"] = _("The list has nobody on it.")
    pasted = draft.content.decode() if draft.is_pasted else ""
    return _page(
        visit,
        **context,
        **_rows_on_show(visit.request, lines, reading),
        form=RosterForm(initial={"pasted": pasted}),
        signed=replace(draft, previewed=importing.summary_of(lines)).signed(visit.event),
        reading=reading,
        reading_form=ReadingForm(draft, reading),
        encoding="" if draft.is_pasted else texts.ENCODINGS.get(reading.used.encoding, ""),
        counts=dict.fromkeys(map(str, Fate), 0) | Counter(str(line.fate) for line in lines),
    )


def _rows_on_show(request: HttpRequest, lines: Sequence[Line], reading: Reading) -> dict[str, Any]:
    """Those to correct come first, and those who are in already last."""
    posted = request.POST
    show = posted.get("show", posted.get("showing", ""))
    shown = [line for line in lines if line.fate in _VIEWS.get(show, tuple(Fate))]
    shown.sort(key=lambda line: (line.fate is not Fate.FAULTY, line.fate is Fate.ALREADY))
    number = 1 if "show" in posted else posted.get("page", posted.get("on_page", 1))
    page = Paginator(shown, ROWS_A_PAGE).get_page(number)
    in_use = {"name", *(reading.used.columns or ())}
    return {
        "page": page,
        "show": show if show in _VIEWS else "",
        "is_long": len(lines) > ROWS_A_PAGE,
        "has_lines": bool(lines),
        "rows": [
            (
                line,
                [
                    (name, label, line.values.get(name, ""))
                    for name, label in ROW_FIELDS.items()
                    if name in in_use or name in line.values
                ],
            )
            for line in page
        ],
        "ticked": " ".join(
            str(line.row.number)
            for line in page
            if line.is_ticked and line.fate is not Fate.ALREADY
        ),
    }
