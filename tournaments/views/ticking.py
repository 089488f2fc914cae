"""The page on which an organiser ticks who came."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.spelling import FOLDING
from games.errors import RefusedError
from tournaments.events import people, ticking
from tournaments.views.access import Visit, organisers_page, signed_in

_REFUSALS_SHOWN = 5


@organisers_page
def tick_players(visit: Visit) -> HttpResponse:
    request, event, refusal = visit.request, visit.event, ""
    # The page's script joins the ticks, as a post may have only 1,000 fields.
    ticked = dict.fromkeys(filter(None, ",".join(request.POST.getlist("who")).split(",")))
    if request.method == "POST":
        try:
            if not ticked:
                raise RefusedError(_("Tick at least one name."))
            _report(visit, ticking.add_ticked(event.pk, signed_in(request), ticked))
            return redirect("event_players", event.key)
        except RefusedError as error:
            refusal = str(error)
    last = ticking.last_time(event)
    came = ticking.who_came_to(last) if last else set()
    rows = [
        (choice, choice.line is not None and choice.line.pk in came)
        for choice in ticking.choices(people.Roll(event))
    ]
    from_last = [choice.value for choice, was_there in rows if was_there and choice.can_be_ticked]
    if request.method != "POST" and request.GET.get("last") == "yes":
        ticked = dict.fromkeys(from_last)
    return visit.render(
        "tick",
        rows=rows,
        ticked=ticked,
        last=last if from_last else None,
        from_last=len(from_last),
        refusal=refusal,
        folding=json.dumps({chr(code): same or "" for code, same in FOLDING.items()}),
    )


def _report(visit: Visit, outcome: ticking.Outcome) -> None:
    counts = [
        (_("Entered: %(count)d."), outcome.entered),
        (_("Put on the waiting list: %(count)d."), outcome.waiting),
        (_("Checked in: %(count)d."), outcome.checked_in),
    ]
    if said := [wording % {"count": count} for wording, count in counts if count]:
        messages.success(visit.request, " ".join(said))
    elif not outcome.refusals:
        messages.success(visit.request, _("Everyone whom you ticked was entered already."))
    for refusal in list(dict.fromkeys(outcome.refusals))[:_REFUSALS_SHOWN]:
        messages.error(visit.request, refusal)
