"""The page of notifications, and its settings."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player
from games.notifications import inbox
from games.notifications.choices import ChoicesForm, choices_of, note_zone, save_choices
from games.notifications.push import keys, subscriptions
from games.notifications.subjects import LIST


@require_safe
def notifications(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    version = LIST.state_for(player)
    current, over = inbox.open_up(player)
    context = {
        "version": version,
        "current": current,
        "over": over,
        "days_kept": inbox.KEPT_FOR.days,
        "zone": choices_of(player).time_zone,
        "is_subscribed": subscriptions.of_session(request).filter(user=player).exists(),
    }
    return render(request, "notifications/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    if request.method != "POST":
        form = ChoicesForm(choices_of(player))
    elif (form := save_choices(player, request.POST)).is_valid():
        note_zone(player, request.POST.get("zone", ""))
        messages.success(request, _("Your settings are saved."))
        return redirect("notification_settings")
    context = {
        "form": form,
        "zone": choices_of(player).time_zone,
        "site_key": keys.current().public,
        "is_subscribed": subscriptions.of_session(request).filter(user=player).exists(),
    }
    return render(request, "notifications/settings.html", context)


@require_safe
def link_at_a_table(request: HttpRequest) -> HttpResponse:
    """A table has no masthead. Its sheet fetches this when it is opened."""
    if current_player(request) is None:
        return redirect_to_login(request.path)
    return render(request, "notifications/at_a_table.html", {"is_counted": True})
