"""The buttons on a room's page in the console."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation.room_tools import Intervention
from games.moderation.views.console.access import action_for, has_rooms
from games.moderation.views.console.forms import NoticeForm, ReasonForm, RoomNameForm
from games.moderation.views.console.rooms import moderated_room
from games.pages.replies import done, valid


def _acting(request: HttpRequest, actor: User, code: str) -> Intervention:
    room = moderated_room(actor, code)
    return Intervention(actor, room.pk, valid(ReasonForm(request.POST)).cleaned_data["reason"])


def _is_on(request: HttpRequest) -> bool:
    return request.POST.get("undo") != "yes"


@action_for(has_rooms)
def notice(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    room = moderated_room(actor, code)
    form = valid(NoticeForm(request.POST, initial={"notice": room.notice}))
    text = form.cleaned_data["notice"]
    if text != room.notice or not text:
        Intervention(actor, room.pk, text or _("Taken down.")).post_notice(text, form.initial)
    return done(_("The notice is posted.") if text else _("The notice is taken down."))


@action_for(has_rooms)
def rename(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    acting, name = (
        _acting(request, actor, code),
        valid(RoomNameForm(request.POST)).cleaned_data["name"],
    )
    acting.rename(moderated_room(actor, code).name, name)
    return done(_("The room is renamed."))


@action_for(has_rooms)
def unpin(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    _acting(request, actor, code).unpin_voice_call(moderated_room(actor, code))
    return done(_("The voice call is taken down."))


@action_for(has_rooms)
def lock(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    _acting(request, actor, code).set_locked(locked=_is_on(request))
    return done(_("The room is locked.") if _is_on(request) else _("The room is unlocked."))


@action_for(has_rooms)
def close(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    _acting(request, actor, code).close()
    return done(_("The room is closed."))


@action_for(has_rooms)
def pause(request: HttpRequest, actor: User, code: str, key: str) -> HttpResponse:
    _acting(request, actor, code).set_paused(key, paused=_is_on(request))
    return done(
        _("The game is paused, for up to 30 minutes.")
        if _is_on(request)
        else _("The game goes on.")
    )


@action_for(has_rooms)
def abort(request: HttpRequest, actor: User, code: str, key: str) -> HttpResponse:
    _acting(request, actor, code).abort(key)
    return done(_("The game is aborted."))


@action_for(has_rooms)
def hide(request: HttpRequest, actor: User, code: str, message_id: int) -> HttpResponse:
    _acting(request, actor, code).set_hidden(message_id, hidden=_is_on(request))
    return done(_("The message is deleted.") if _is_on(request) else _("The message is restored."))


@action_for(has_rooms)
def mute(request: HttpRequest, actor: User, code: str, member_id: int) -> HttpResponse:
    _acting(request, actor, code).set_muted(member_id, muted=_is_on(request))
    return done(_("They are muted.") if _is_on(request) else _("They are unmuted."))


@action_for(has_rooms)
def remove(request: HttpRequest, actor: User, code: str, member_id: int) -> HttpResponse:
    acting = _acting(request, actor, code)
    (acting.remove if _is_on(request) else acting.readmit)(member_id)
    return done(_("They are removed for a day.") if _is_on(request) else _("They may come back."))
