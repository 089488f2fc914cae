"""A person's saved rules, and the page at which anyone with the link reads one set."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import throttle
from accounts.guests import ensure_player
from accounts.players import current_player
from games.display.rules import differences, every_rule
from games.errors import ForbiddenError
from games.house_rules import saving
from games.house_rules.forms import SavedRulesForm
from games.models import Room, SavedRules
from games.pages.links import shareable_url
from games.pages.replies import refusals_on

NEW_SETS = throttle.Limit("saved-rules", times=300, seconds=600)


@require_safe
@never_cache
def saved_rules(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    sets = [(each, differences(each)) for each in player.saved_rules.all()] if player else []
    context = {"sets": sets, "limit": saving.MAX_SETS, "is_full": len(sets) >= saving.MAX_SETS}
    return render(request, "house_rules/list.html", context)


@never_cache
def new_rules(request: HttpRequest) -> HttpResponse:
    start = _starting_point(request)
    form = SavedRulesForm(
        request.POST if request.method == "POST" else None,
        reader=current_player(request),
        start=start,
        initial={"name": start.name if isinstance(start, SavedRules) else ""},
    )
    if form.is_valid():
        with refusals_on(form):
            throttle.spend(NEW_SETS, request)
            return _saved(request, saving.save(form.instance, ensure_player(request)))
    if request.GET.keys() & {"copy", "room"} and not (start or form.is_bound):
        messages.warning(request, _("Those rules are no longer here. This is the usual game."))
    return render(request, "house_rules/form.html", {"form": form})


def _starting_point(request: HttpRequest) -> Room | SavedRules | None:
    """Someone's shared rules, or those of a room that the reader has been in."""
    player, code, key = current_player(request), request.GET.get("room"), request.GET.get("copy")
    if player and code and code.isalnum():
        return Room.objects.filter(code=code, members__user=player).first()
    return saving.with_key(key or "")


def _saved(request: HttpRequest, rules: SavedRules) -> HttpResponse:
    messages.success(request, _("Your rules are saved."))
    return redirect(rules)


@require_safe
@never_cache
def shared_rules(request: HttpRequest, key: str) -> HttpResponse:
    if (rules := saving.with_key(key)) is None:
        return _gone(request)
    player = current_player(request)
    context = {
        "rules": rules,
        "is_own": player is not None and player.pk == rules.owner_id,
        "differences": differences(rules),
        "sentences": every_rule(rules),
        "link": shareable_url(request, rules.get_absolute_url()),
    }
    return render(request, "house_rules/shared.html", context)


@never_cache
def edit_rules(request: HttpRequest, key: str) -> HttpResponse:
    player, data = current_player(request), request.POST if request.method == "POST" else None
    if data is None or player is None:
        return _edit(request, key, None)
    with transaction.atomic():
        saving.lock_sets_of(player)
        return _edit(request, key, data)


def _edit(request: HttpRequest, key: str, data: object) -> HttpResponse:
    if (rules := _own(request, key)) is None:
        return _gone(request)
    form = SavedRulesForm(data, instance=rules, reader=rules.owner)
    if form.is_valid():
        with refusals_on(form):
            return _saved(request, saving.save(rules, rules.owner))
    return render(request, "house_rules/form.html", {"form": form, "rules": rules})


@require_POST
def delete_rules(request: HttpRequest, key: str) -> HttpResponse:
    if rules := _own(request, key):
        rules.delete()
    messages.success(request, _("Those rules are deleted."))
    return redirect("saved_rules")


def _own(request: HttpRequest, key: str) -> SavedRules | None:
    rules = saving.with_key(key)
    if rules and rules.owner != current_player(request):
        raise ForbiddenError(_("These rules are someone else’s. You can save a copy of them."))
    return rules


def _gone(request: HttpRequest) -> HttpResponse:
    return render(request, "house_rules/gone.html", status=404)
