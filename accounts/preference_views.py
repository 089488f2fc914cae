"""A person's settings: on a page of their own, or in a sheet over the table."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts import wishes
from accounts.forms import PreferencesForm
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from accounts.preferences import PREFERENCE_FIELDS, preferences_saved


@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    # A room's own settings may be open too, and some of their fields have the same names.
    reader = current_player(request) or wishes.visitor(request)
    form = PreferencesForm(data, instance=reader, auto_id="own_%s")
    return _sheet(request, form) if "HX-Request" in request.headers else _page(request, form)


def _page(request: HttpRequest, form: PreferencesForm) -> HttpResponse:
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, allowed_hosts=None) or back[0] != "/":
        back = ""
    if not form.is_valid():
        return render(request, "accounts/preferences.html", {"form": form, "back": back})
    _save(request, form)
    if not back:
        messages.success(request, _("Your settings are saved."))
    return redirect(back or "preferences")


def _sheet(request: HttpRequest, form: PreferencesForm) -> HttpResponse:
    if not form.is_bound:
        return render(request, "accounts/preferences_sheet.html", {"form": form})
    if not form.is_valid():
        return render(request, "accounts/preferences_sheet_form.html", {"form": form}, status=422)
    chosen = _save(request, form)
    if "language" in form.changed_data:
        return HttpResponseClientRefresh()
    saved = {"settings": chosen, "text": _("Your settings are saved.")}
    return trigger_client_event(HttpResponse(status=204), "settings-saved", saved)


def _save(request: HttpRequest, form: PreferencesForm) -> dict[str, Any]:
    """Whatever is said after this is in the language that they chose."""
    player = ensure_player(request, form.cleaned_data.get("nickname", ""))
    chosen = {name: form.cleaned_data[name] for name in PREFERENCE_FIELDS}
    changed = {name: chosen[name] for name in form.changed_data if name in chosen}
    User.objects.filter(pk=player.pk).update(**changed)
    if "language" in changed:
        wishes.keep_language(request, "")
    preferences_saved.send(User, user=player)
    translation.activate(chosen["language"] or translation.get_language_from_request(request))
    return chosen
