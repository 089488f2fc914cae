"""One's own page of sanctions, reports, refunds and blocks."""

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import reset_links, suspension
from accounts.forms import ParagraphsField, TidyField
from accounts.models import SanctionKind, User
from accounts.models.sanction import MAX_APPEAL_LENGTH
from accounts.names import MAX_NAME_LENGTH, validate_name
from accounts.players import current_player
from games.display import measures
from games.errors import RefusedError
from games.models import Measure
from games.moderation import blocking, sanctions
from games.moderation.views.reporting import player_of
from games.pages.replies import action, done, done_and_go, valid
from games.rooms import codes

_LISTED = 30


class AppealForm(forms.Form):
    text = ParagraphsField(label=_("Your appeal"), max_length=MAX_APPEAL_LENGTH)


class NewNameForm(forms.Form):
    name = TidyField(
        label=_("Your new name"), max_length=MAX_NAME_LENGTH, validators=[validate_name]
    )


@require_safe
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    User.objects.filter(pk=player.pk).update(has_news=False)
    player.has_news = False
    context = {
        "suspended": player.sanctions.in_force(SanctionKind.SUSPENSION).exists(),
        "sanctions": player.sanctions.all()[:_LISTED],
        "measures": _measures_on(player),
        "reset_links": player.reset_links.all()[:_LISTED],
        "open_reset_link": reset_links.open_for(player).first(),
        "name_form": NewNameForm() if sanctions.may_choose_name(player) else None,
        "reports": player.reports.select_related("case").order_by("-id")[:_LISTED],
        "refunds": player.refunds.select_related("player__game").order_by("-id")[:_LISTED],
        "blocks": player.blocks.select_related("blocked").order_by("-id"),
    }
    response = render(request, "reports/notices.html", context)
    if context["suspended"]:
        suspension.mark_browser(response, player.pk)
    return response


def _measures_on(player: User) -> list[tuple[Measure, str, str]]:
    latest = Measure.objects.filter(member__user=player).select_related("member__room")[:_LISTED]
    return [
        (m, measures.in_words(m.deed, m.reason, by_staff=m.by_staff), codes.link_for(m.member))
        for m in latest
    ]


@action
def appeal(request: HttpRequest, sanction_id: int) -> HttpResponse:
    sanctions.appeal(
        player_of(request), sanction_id, valid(AppealForm(request.POST)).cleaned_data["text"]
    )
    return done(str(_("Your appeal is sent.")))


@action
def new_name(request: HttpRequest) -> HttpResponse:
    sanctions.choose_name(player_of(request), valid(NewNameForm(request.POST)).cleaned_data["name"])
    return done_and_go(request, reverse("notices"), str(_("Your name is changed.")))


@action
def cancel_reset_link(request: HttpRequest) -> HttpResponse:
    reset_links.cancel(player_of(request))
    return done(str(_("The link no longer works.")))


@action
def unblock(request: HttpRequest, block_id: int) -> HttpResponse:
    player = player_of(request)
    if (block := player.blocks.filter(pk=block_id).first()) is None:
        raise RefusedError(_("You are not blocking them."))
    blocking.set_blocked(player, block.blocked, blocked=False)
    return done(str(_("Unblocked.")))
