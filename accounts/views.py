from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import first_admin
from accounts.forms import PreferencesForm, SignupForm
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from accounts.preferences import PREFERENCE_FIELDS


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, allowed_hosts=None) or back[0] != "/":
        back = ""
    data = request.POST if request.method == "POST" else None
    form = PreferencesForm(data, instance=current_player(request) or User())
    if form.is_valid():
        player = ensure_player(request, form.cleaned_data.get("nickname", ""))
        chosen = {name: form.cleaned_data[name] for name in PREFERENCE_FIELDS}
        User.objects.filter(pk=player.pk).update(**chosen)
        if back:
            return redirect(back)
        messages.success(request, _("Your settings are saved."))
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form, "back": back})


@never_cache
def make_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_valid(token):
        return render(request, "accounts/first_admin_spent.html", status=410)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else SignupForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (form is None or form.is_valid()):
        if form and form.account_already_exists:
            form.add_error("email", _("That email has an account. Sign in, then open this link."))
        else:
            with transaction.atomic():
                admin = form.save(request) if form else user
                assert admin is not None
                # Whoever reads the terminal runs the site, perhaps before its mail works.
                EmailAddress.objects.filter(user=admin).update(verified=True)
                first_admin.promote(admin)
            auth.login(request, admin)
            messages.success(request, _("You are this site’s admin."))
            return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})
