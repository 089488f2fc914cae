"""Reporting and blocking: from a table, a profile or a replay."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import throttle
from accounts.forms import ParagraphsField
from accounts.models import User
from accounts.players import account_named, current_player
from games.errors import ForbiddenError, RefusedError
from games.models import Game, Ground, Member, Topic
from games.models.case import MAX_COMMENT_LENGTH
from games.moderation import blocking, reports
from games.moderation.reports import Matter
from games.pages.replies import done, refusals_on, whole_number
from games.replays import access
from games.replays.views.watching import place_in
from games.rooms import codes, earshot
from games.rooms.views.controls import room_control

REPORTS_OF_A_PERSON = throttle.Limit("reports", times=10, seconds=3600)
REPORTS_OF_AN_ADDRESS = throttle.Limit("address-reports", times=200, seconds=3600)


class ReportForm(forms.Form):
    ground = forms.ChoiceField(label=_("What is wrong?"), choices=Ground, widget=forms.RadioSelect)
    comment = ParagraphsField(
        label=_("Anything to add?"), max_length=MAX_COMMENT_LENGTH, required=False
    )
    block = forms.BooleanField(label=_("Block them too"), required=False)

    def __init__(self, data: Any, matters: dict[str, Matter]) -> None:
        topic = next(iter(matters.values())).topic
        super().__init__(
            data, initial={"ground": Ground.NAME if topic == Topic.ROOM_NAME else None}
        )
        if len(matters) > 1:
            choices = [(key, matter.subject.name) for key, matter in matters.items()]
            who = forms.ChoiceField(label=_("Who?"), choices=choices, widget=forms.RadioSelect)
            self.fields = {"who": who, **self.fields}


def player_of(request: HttpRequest) -> User:
    if player := current_player(request):
        return player
    raise ForbiddenError(_("Sign in first."))


def _report(request: HttpRequest, matters: dict[str, Matter], back: str) -> HttpResponse:
    reporter = player_of(request)
    matters = {
        key: m for key, m in matters.items() if m.subject != reporter and m.subject.is_active
    }
    if not matters:
        raise RefusedError(_("There is nobody else here to report."))
    form = ReportForm(request.POST if request.method == "POST" else None, matters)
    matter, at_table = next(iter(matters.values())), "HX-Request" in request.headers
    if form.is_valid():
        with refusals_on(form):
            _send(request, reporter, matters.get(form.cleaned_data.get("who", ""), matter), form)
            if at_table:
                return render(request, "reports/sent.html")
            messages.success(
                request, _("Thank you. You will hear when a moderator has handled it.")
            )
            return redirect(back)
    context = {"form": form, "matter": matter, "back": back, "at_table": at_table}
    return render(request, "reports/form.html" if at_table else "reports/page.html", context)


def _send(request: HttpRequest, reporter: User, matter: Matter, form: ReportForm) -> None:
    try:
        throttle.spend(REPORTS_OF_A_PERSON, reporter.pk)
        throttle.spend(REPORTS_OF_AN_ADDRESS, request)
    except throttle.ThrottledError as error:
        wording = _("%(times)d reports an hour is the limit. Try again later.")
        raise RefusedError(wording % error.limit._asdict()) from error
    if form.cleaned_data["block"]:
        blocking.set_blocked(reporter, matter.subject, blocked=True)
    reports.file(reporter, matter, form.cleaned_data["ground"], form.cleaned_data["comment"])


@never_cache
def report_in_room(request: HttpRequest, code: str) -> HttpResponse:
    """A `message`, a `member`, the `voice` call, or else the room's name."""
    reporter = player_of(request)
    own = Member.objects.filter(room__code=code, user=reporter).first()
    if own is None:
        raise ForbiddenError(_("You are not in this room."))
    if own.room.parent_id:
        return report_in_room(request, own.room.home.code)
    room, message = own.room, None
    if "message" in request.GET:
        said = earshot.messages_for(room, reporter).filter(
            is_hidden=False, sent_at__lte=own.left_at or timezone.now()
        )
        # What spectators say is kept from those still playing.
        playing = Game.objects.filter(
            finished_at=None, players__member__in=[own, *own.doubles.all()]
        )
        message = (
            said.exclude(watching__in=playing)
            .filter(pk=whole_number(request.GET["message"], "message"))
            .first()
        )
        topic, subject = Topic.MESSAGE, message.author.user if message else None
    elif "member" in request.GET:
        member = room.members.filter(pk=whole_number(request.GET["member"], "member")).first()
        topic, subject = Topic.PERSON, member.user if member else None
    elif "voice" in request.GET:
        topic, subject = Topic.VOICE_CALL, None if own.left_at else room.voice_pinned_by
    else:
        topic, subject = Topic.ROOM_NAME, room.named_by
    if subject is None:
        raise RefusedError(_("That is no longer there to report."))
    back = codes.link_for(own) or reverse("home")
    if request.GET.get("from") == "people" and codes.link_for(own):
        back = reverse("kept_people", args=[room.code])
    return _report(request, {"": Matter(topic, subject, room, message=message)}, back)


@never_cache
def report_profile(request: HttpRequest, name: str) -> HttpResponse:
    return _report(request, {"": Matter(Topic.PERSON, account_named(name))}, "..")


@never_cache
def report_in_replay(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(access.finished_games(), key=key)
    reporter = player_of(request)
    if not access.may_watch(game, reporter):
        raise ForbiddenError(_("This replay is private."))
    people = access.reportable(game, reporter)
    matters = {seat: Matter(Topic.PERSON, user, game=game) for seat, user in people.items()}
    return _report(request, matters, reverse("replay", args=[key], query=place_in(request)))


@require_POST
@room_control
def block_in_room(request: HttpRequest, room_id: int, user_id: int, member_id: int) -> HttpResponse:
    other = User.objects.filter(memberships__pk=member_id, memberships__room=room_id).first()
    if other is None:
        raise RefusedError(_("They are not in this room."))
    blocking.set_blocked(User.objects.get(pk=user_id), other, blocked=True)
    return done(str(_("Blocked. They are not told. You can undo it in Notices, from Settings.")))


@require_POST
def block_profile(request: HttpRequest, name: str) -> HttpResponse:
    other, blocked = account_named(name), request.POST.get("blocked") == "yes"
    blocking.set_blocked(player_of(request), other, blocked=blocked)
    wording = _("%(name)s is blocked, and is not told.") if blocked else _("%(name)s is unblocked.")
    messages.success(request, wording % {"name": other.name})
    return redirect("profile", other.username)
