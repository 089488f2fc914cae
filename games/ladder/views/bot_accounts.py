"""Where someone makes and manages their own bots."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import bots, throttle
from accounts.deletion import delete_account
from accounts.forms import TidyField
from accounts.models import BotAccount, User
from accounts.names import MAX_NAME_LENGTH, validate_name
from accounts.posing import check_name
from accounts.stale_forms import StaleFormMixin
from games.errors import RefusedError
from games.ladder.challenges import GAMES_A_VERSION
from games.live.pacing import REMOTE_SECONDS
from games.models import LadderEntry
from games.pages import indexing
from games.pages.links import shareable_url
from games.pages.replies import valid

NEW_BOTS = throttle.Limit("new-bots", times=20, seconds=24 * 60 * 60)


class NewBotForm(forms.Form):
    name = TidyField(
        label=_("The bot’s name"),
        max_length=MAX_NAME_LENGTH,
        validators=[validate_name],
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name(name, for_bot=True)
        return name


class BotSettingsForm(StaleFormMixin, forms.ModelForm[BotAccount]):
    class Meta:
        model = BotAccount
        fields = ["in_ladder", "is_open"]
        labels = {
            "in_ladder": _("Play on the ladder while connected"),
            "is_open": _("Let any host invite it, by name"),
        }


def _owner(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@never_cache
@login_required
def own_bots(request: HttpRequest) -> HttpResponse:
    form = NewBotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        throttle.spend(NEW_BOTS, _owner(request).pk)
        try:
            return _with_new_token(
                request, bots.create_bot(_owner(request), form.cleaned_data["name"])
            )
        except ValidationError as error:
            form.add_error("name", error)
        except IntegrityError:
            form.add_error("name", _("That name is taken."))
    return _page(request, form=form)


@never_cache
@require_POST
@login_required
def change_bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = get_object_or_404(_owner(request).bots, pk=bot_id)
    match request.POST.get("do"):
        case "first_token" if bot.token_hash:
            messages.error(request, _("That bot has been given a token since you looked."))
        case "token" | "first_token":
            return _with_new_token(request, bot)
        case "revoke":
            bots.revoke_token(bot)
            messages.success(request, _("The token is revoked."))
        case "delete":
            delete_account(bot.user)
            messages.success(request, _("The bot is deleted."))
        case "save":
            _save_settings(request, bot)
            messages.success(request, _("Your settings are saved."))
        case _:
            raise RefusedError(
                _("That message has a missing or wrong “%(field)s”.") % {"field": "do"}
            )
    return redirect("own_bots")


@transaction.atomic
def _save_settings(request: HttpRequest, bot: BotAccount) -> None:
    bot = BotAccount.objects.select_for_update(no_key=True).get(pk=bot.pk)
    form = valid(BotSettingsForm(request.POST, instance=bot))
    bot.save(update_fields=list(form.fields))


def _with_new_token(request: HttpRequest, bot: BotAccount) -> HttpResponse:
    """Shown in this reply alone, so that it is never stored in the clear, even in the session."""
    return _page(request, token=bots.new_token(bot), token_for=bot)


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    own = list(_owner(request).bots.select_related("user"))
    entries = {e.account_id: e for e in LadderEntry.objects.current().filter(account__in=own)}
    context = {
        "form": NewBotForm(),
        "bots": [
            (bot, entries.get(bot.pk), BotSettingsForm(instance=bot, auto_id=f"%s_{bot.pk}"))
            for bot in own
        ],
        "may_add": len(own) < bots.MAX_BOTS,
        "limit": bots.MAX_BOTS,
        "games_a_version": GAMES_A_VERSION,
        "origin": shareable_url(request, "/").rstrip("/"),
    } | context
    return render(request, "bots/own.html", context)


@require_safe
@indexing.public(
    gettext_lazy("Write a program that plays Getaway, and connect it to this site by WebSocket.")
)
def guide(request: HttpRequest) -> HttpResponse:
    origin = shareable_url(request, "/").rstrip("/")
    context = {
        "origin": origin,
        "socket": origin.replace("http", "ws", 1),
        "seconds": REMOTE_SECONDS,
    }
    return render(request, "bots/guide.html", context)
