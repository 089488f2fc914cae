"""What a browser's scripts post, with no form. static/js/notifications/ has the other side."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import current_player
from accounts.throttle import Limit, spend
from games.errors import ForbiddenError
from games.models.room import CODE_LENGTH
from games.notifications import inbox
from games.notifications.choices import note_zone
from games.notifications.push import keys, subscriptions
from games.pages.replies import action

SUBSCRIBING = Limit("push-subscribing", times=30, seconds=600)
LOOKING_AWAY = Limit("looking-away", times=300, seconds=600)


def _player(request: HttpRequest) -> User:
    if player := current_player(request):
        return player
    raise ForbiddenError(_("Sign in first."))


@action
def subscribe(request: HttpRequest) -> HttpResponse:
    player, posted = _player(request), request.POST
    spend(SUBSCRIBING, player.pk)
    browser = subscriptions.Browser(*(posted.get(n, "") for n in subscriptions.Browser._fields))
    session_key, language = request.session.session_key or "", get_language_from_request(request)
    subscriptions.subscribe(player, session_key, browser, posted.get("key", ""), language)
    note_zone(player, posted.get("zone", ""))
    return HttpResponse(status=204)


@action
def unsubscribe(request: HttpRequest) -> HttpResponse:
    _player(request)
    subscriptions.of_session(request).delete()
    return HttpResponse(status=204)


@require_safe
@never_cache
def subscription(request: HttpRequest) -> HttpResponse:
    """Whether whoever now has this browser is the one who subscribed it."""
    player = current_player(request)
    is_on = player is not None and subscriptions.of_session(request).filter(user=player).exists()
    return JsonResponse({"isOn": is_on, "key": keys.current().public})


@action
def time_zone(request: HttpRequest) -> HttpResponse:
    note_zone(_player(request), request.POST.get("zone", ""))
    return HttpResponse(status=204)


@action
def looking(request: HttpRequest) -> HttpResponse:
    """`away_from` is a table's code when its page is hidden, and empty when it is shown again."""
    player, code = _player(request), request.POST.get("away_from", "")
    own = subscriptions.of_session(request).filter(user=player)
    if len(code) == CODE_LENGTH and code.isalnum():
        spend(LOOKING_AWAY, player.pk)
        # A hidden page that is then closed is still the same absence.
        own.exclude(looked_away_from=code).update(
            looked_away_from=code, looked_away_at=timezone.now()
        )
    else:
        own.exclude(looked_away_at=None).update(looked_away_from="", looked_away_at=None)
    return HttpResponse(status=204)


# A service worker cannot read the token. Another site's post carries no session, and so reads none.
@csrf_exempt
@action
def read(request: HttpRequest, notification_id: int) -> HttpResponse:
    inbox.mark_read(_player(request).notifications.filter(pk=notification_id))
    return HttpResponse(status=204)
