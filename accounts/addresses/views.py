"""Waiting for a link, opening it, and changing an address."""

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.addresses import confirming, ownership, sign_ups
from accounts.addresses.forms import AddressForm
from accounts.addresses.stage import held_sign_in
from accounts.mail import outbox
from accounts.models import User


@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if (stage := held_sign_in(request)) is None:
        return render(request, "account/waiting_over.html")
    if not stage.is_holding():  # It was confirmed in another browser.
        signed_in: HttpResponse = stage.exit()
        return signed_in
    user = stage.login.user
    address = ownership.unconfirmed_address(user)
    is_correcting = "email" in request.POST
    form = AddressForm(request.POST if is_correcting else None, _("The right address"))
    if form.is_valid():
        address = confirming.correct(user, form.cleaned_data["email"])
    if address and request.method == "POST" and not form.errors:
        confirming.send_link(request, address)
        return redirect(request.path)
    context = {"address": address, "form": form, "lapses_at": sign_ups.lapses_at(user)}
    return render(request, "account/waiting.html", context)


@never_cache
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    address, stage = confirming.address_of(key), held_sign_in(request)
    if address is None or not address.can_set_verified():
        return render(request, "account/link_spent.html")
    is_theirs = address.user == (stage.login.user if stage else request.user)
    if request.method != "POST":
        return render(request, "account/link.html", {"address": address, "is_theirs": is_theirs})
    if is_theirs:
        confirming.confirm(request, address)
        return stage.exit() if stage else redirect("account")
    if request.user.is_authenticated:
        get_adapter(request).logout(request)
    confirming.keep_link(request, key)
    messages.info(request, _("Sign in to finish confirming your address."))
    return redirect("account_login")


@never_cache
@login_required
def change(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    data = request.POST if "action_add" in request.POST else None
    form = AddressForm(data, _("New email"), unlike=user.email)
    if request.method == "POST" and not form.errors:
        too_many: HttpResponse | None = ratelimit.consume_or_429(request, action="manage_email")
        if too_many:
            return too_many
        if form.is_bound:
            _ask_for_change(request, user, form.cleaned_data["email"])
        elif "action_remove" in request.POST:
            confirming.cancel_change(user)
        elif address := ownership.unconfirmed_address(user):
            confirming.send_link(request, address)
        return redirect(request.path)
    address = ownership.unconfirmed_address(user)
    if address and ownership.may_be_written_to(user, address.email):
        address = None
    return render(request, "account/email_change.html", {"form": form, "address": address})


@reauthentication_required  # type: ignore[untyped-decorator]
def _ask_for_change(request: HttpRequest, user: User, email: str) -> None:
    if ownership.is_never_written_to():
        confirming.replace(user, email)
        messages.success(request, _("Your email is changed."))
        return
    address = confirming.ask_for_change(user, email)
    get_adapter(request).send_notification_mail(
        "account/email/change_asked", user, {"to_email": email}
    )
    confirming.send_link(request, address)


@never_cache
@require_safe
def reset_asked(request: HttpRequest) -> HttpResponse:
    if not (email := request.session.get("reset_email")):
        return redirect("account_reset_password")
    context = {"email": email, "must_be_confirmed": ownership.must_be_confirmed()}
    return render(request, "account/password_reset_done.html", context)


@never_cache
@require_safe
def mail_news(request: HttpRequest) -> HttpResponse:
    return render(request, "account/mail_news.html", outbox.news_for(request))
