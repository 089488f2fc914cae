"""Finding a person, and their sanctions and role."""

from allauth.account.decorators import reauthentication_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Sanction, SanctionKind, User
from accounts.models.user import Role
from accounts.names import name_key
from accounts.spelling import pattern_for
from games.moderation import authority, cases, locked_out, roles, sanctions
from games.moderation.views.console.access import action_for, is_admin, is_staff, page_for, page_of
from games.moderation.views.console.forms import ReasonForm, ResetLinkForm, RoleForm, SanctionForm
from games.pages.links import shareable_url
from games.pages.replies import done, refusals_on, valid
from games.pages.search import searched_for
from games.rooms import lobby


@require_safe
@page_for(is_staff)
def people(request: HttpRequest, actor: User) -> HttpResponse:
    if wanted := searched_for(request):
        found = Q(is_guest=False, username_key__contains=name_key(wanted)) | Q(
            is_guest=True, nickname__regex=pattern_for(wanted)
        )
    else:
        found = (
            Q(is_superuser=True)
            | Q(is_moderator=True)
            | Q(pk__in=Sanction.objects.in_force().order_by().values("user"))
        )
    listed = User.objects.filter(found, is_active=True).order_by(
        "is_guest", "-is_superuser", "-is_moderator", "username_key"
    )
    return render(
        request, "console/people.html", {"page": page_of(request, listed), "wanted": wanted}
    )


@require_safe
@page_for(is_staff)
def person(request: HttpRequest, actor: User, user_id: int) -> HttpResponse:
    found = get_object_or_404(User, pk=user_id)
    context = {
        "person": found,
        "sanctions": found.sanctions.select_related("given_by")[:50],
        "cases": cases.visible_to(actor).filter(subject=found).order_by("-id")[:20],
        "rooms": lobby.rooms_of(found),
        "refusal": authority.why_not_judge(actor, found),
        "may_get_a_reset_link": locked_out.may_be_given_a_link(found),
        "form": SanctionForm(),
        "role_form": RoleForm(initial={"role": found.role}, auto_id="role_%s"),
    }
    return render(request, "console/person.html", context)


@page_for(is_admin)
@reauthentication_required(allow_get=False)  # type: ignore[untyped-decorator]
def reset_link(request: HttpRequest, actor: User, user_id: int) -> HttpResponse:
    found, link = get_object_or_404(User, pk=user_id), ""
    form = ResetLinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            path = locked_out.give_reset_link(actor, found.pk, form.cleaned_data["reason"])
            link = shareable_url(request, path)
    return render(request, "console/reset_link.html", {"person": found, "form": form, "link": link})


@action_for(is_staff)
def sanction(request: HttpRequest, actor: User, user_id: int) -> HttpResponse:
    form = valid(SanctionForm(request.POST))
    sanctions.give(
        actor,
        user_id,
        SanctionKind(form.cleaned_data["kind"]),
        form.cleaned_data["reason"],
        form.length,
    )
    return done(_("The sanction is in force."))


@action_for(is_staff)
def lift(request: HttpRequest, actor: User, sanction_id: int) -> HttpResponse:
    reason = valid(ReasonForm(request.POST)).cleaned_data["reason"]
    sanctions.lift(actor, get_object_or_404(Sanction, pk=sanction_id), reason)
    return done(_("The sanction is undone."))


@action_for(is_staff)
def uphold(request: HttpRequest, actor: User, sanction_id: int) -> HttpResponse:
    reason = valid(ReasonForm(request.POST)).cleaned_data["reason"]
    sanctions.uphold(actor, get_object_or_404(Sanction, pk=sanction_id), reason)
    return done(_("The appeal is turned down."))


@action_for(is_admin)
def set_role(request: HttpRequest, actor: User, user_id: int) -> HttpResponse:
    target = get_object_or_404(User, pk=user_id)
    values = valid(RoleForm(request.POST, initial={"role": target.role})).cleaned_data
    roles.set_role(actor, target, Role(values["role"]), values["reason"])
    return done(_("The role is saved."))
