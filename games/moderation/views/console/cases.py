"""The queue of cases and appeals, and one case."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Sanction, SanctionKind, User
from games.models import Topic
from games.moderation import authority, cases
from games.moderation.subjects import CASES
from games.moderation.views.console.access import action_for, is_staff, page_for, page_of
from games.moderation.views.console.forms import DecisionForm
from games.pages.replies import done, done_and_go, posted_number, valid

_REPORTS_SHOWN = 30


@require_safe
@page_for(is_staff)
def queue(request: HttpRequest, actor: User) -> HttpResponse:
    resolved, version = "resolved" in request.GET, CASES.state_for(actor)
    listed = (
        cases.visible_to(actor)
        .filter(resolved_at__isnull=not resolved)
        .annotate(report_count=Count("reports"))
        .select_related("subject", "handler", "sanction")
        .prefetch_related("reports")
        .order_by(*(["-resolved_at"] if resolved else ["-report_count", "id"]))
    )
    appeals = Sanction.objects.under_appeal().exclude(user=actor).select_related("user")
    context = {
        "page": page_of(request, listed),
        "subject": CASES.name,
        "version": version,
        "resolved": resolved,
        "appeals": appeals.order_by("appealed_at")[:50],
    }
    return render(request, "console/cases.html", context)


@require_safe
@page_for(is_staff)
def case_page(request: HttpRequest, actor: User, case_id: int) -> HttpResponse:
    case = get_object_or_404(cases.visible_to(actor), pk=case_id)
    count = case.reports.count()
    newest = case.reports.select_related("reporter", "room", "partner").prefetch_related("games")
    reports = list(newest.order_by("-id")[:_REPORTS_SHOWN])
    context = {
        "case": case,
        "person": case.subject,
        "reports": reports,
        "report_count": count,
        "sanctions": case.subject.sanctions.select_related("given_by")[:10],
        "refusal": authority.why_not_judge(actor, case.subject),
        "can_take_down": any(r.topic in (Topic.MESSAGE, Topic.ROOM_NAME) for r in reports),
        "held": cases.is_held_against(actor, case),
        "form": DecisionForm(initial={"reason": cases.suggested_reason(reports[0])}),
    }
    return render(request, "console/case.html", context)


@action_for(is_staff)
def claim(request: HttpRequest, actor: User, case_id: int) -> HttpResponse:
    claimed = request.POST.get("claimed") != "no"
    cases.claim(actor, get_object_or_404(cases.visible_to(actor), pk=case_id), claimed=claimed)
    return done(_("The case is yours for 30 minutes.") if claimed else _("The case is free again."))


@action_for(is_staff)
def resolve(request: HttpRequest, actor: User, case_id: int) -> HttpResponse:
    case, form = (
        get_object_or_404(cases.visible_to(actor), pk=case_id),
        valid(DecisionForm(request.POST)),
    )
    kind = None if form.cleaned_data["kind"] == "none" else SanctionKind(form.cleaned_data["kind"])
    cases.resolve(
        actor, case, posted_number(request, "read"), kind, form.cleaned_data["reason"], form.length
    )
    if kind and "take_down" in request.POST:
        cases.take_down(actor, case, form.cleaned_data["reason"])
    wording = _(
        "%(case)s is resolved. A sanction can be undone from Resolved cases, or the person’s page."
    )
    return done_and_go(request, reverse("mod_cases"), wording % {"case": case})
