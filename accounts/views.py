from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import devices, first_admin, throttle
from accounts.addresses import confirming, ownership
from accounts.deletion import delete_account, losses_of
from accounts.entrances import SignupForm
from accounts.forms import DeletionForm
from accounts.models import User
from accounts.players import current_player

DELETION_TRIES = throttle.Limit("deletion", times=5, seconds=300, is_on_guesses=True)


def sign_up(request: HttpRequest) -> HttpResponse:
    """allauth's page. If two sign-ups race for a name, the loser is checked again and told."""
    response: HttpResponse
    try:
        response = allauth_views.signup(request)
    except IntegrityError:
        response = allauth_views.signup(request)
    return response


@login_required
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    is_unconfirmed = not ownership.may_be_written_to(request.user, request.user.email)
    return render(request, "accounts/account.html", {"is_unconfirmed": is_unconfirmed})


@require_POST
@login_required
def hide_from_search(request: HttpRequest) -> HttpResponse:
    hides = "hide" in request.POST
    User.objects.filter(pk=request.user.pk or 0).update(hides_from_search=hides)
    messages.success(request, _("Your settings are saved."))
    return redirect("account")


@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    # A name is no proof, so an account with no password shows in another way that it is there.
    can_prove = bool(get_adapter(request).get_reauthentication_methods(request.user))
    needs_proof = can_prove and not player.has_usable_password()
    page: HttpResponse = reauthentication_required(_delete, enabled=needs_proof)(request, player)
    return page


def _delete(request: HttpRequest, player: User) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None, player)
    if form.is_bound:
        throttle.spend(DELETION_TRIES, player.pk)
    if form.is_valid():
        delete_account(player)
        auth.logout(request)
        # A guest was never signed in, so that did not name them.
        devices.note_sign_out(request, player)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form, "losses": losses_of(player)})


@never_cache
def make_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_valid(token):
        return render(request, "accounts/first_admin_spent.html", status=410)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else SignupForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (form is None or form.is_valid()):
        if form and ownership.confirmed_holders(form.cleaned_data["email"]):
            form.add_error("email", _("That email has an account. Sign in, then open this link."))
        else:
            with transaction.atomic():
                admin = form.save(request) if form else user
                assert admin is not None
                first_admin.promote(admin)
            auth.login(request, admin)
            if ownership.must_be_confirmed() and (address := ownership.unconfirmed_address(admin)):
                confirming.send_link(request, address, signup=True)
            messages.success(request, _("You are this site’s admin."))
            return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})
