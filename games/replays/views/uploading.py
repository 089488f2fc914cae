"""Uploading a record, and deleting it again."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import throttle
from accounts.guests import ensure_player
from accounts.players import current_player
from games.errors import RefusedError
from games.pages.replies import refusals_on
from games.replays import access, uploads
from games.replays.frames import Viewing
from games.replays.views.watching import of_a_replay, place_in

UPLOADS = throttle.Limit("uploads", times=60, seconds=3600)
PAGE_SIZE = 30


class UploadForm(forms.Form):
    record = forms.FileField(
        label=_("Record file"),
        help_text=format_lazy(
            _("One game, up to {size} KB and {moves} moves."),
            size=uploads.MAX_BYTES // 1000,
            moves=uploads.MAX_MOVES,
        ),
    )


@never_cache
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        throttle.spend(UPLOADS, request)
        with refusals_on(form, "record"):
            record, data = uploads.read(form.cleaned_data["record"].read(uploads.MAX_BYTES + 1))
            return redirect(uploads.store(record, data, ensure_player(request)))
    page = None
    if player := current_player(request):
        own = player.uploads.defer("setup", "snapshot").prefetch_related("players").order_by("-id")
        page = Paginator(own, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "replays/upload.html", {"form": form, "page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@of_a_replay
def delete(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    game, place = viewing.game, place_in(request)
    if not access.is_uploader(game, viewing.viewer):
        raise RefusedError(_("Only an uploaded record can be deleted, by whoever uploaded it."))
    if request.method == "POST":
        game.delete()
        messages.success(request, _("The upload is deleted."))
        return redirect("upload")
    back = reverse("replay", args=[game.key], query=place) if place else reverse("upload")
    return render(request, "replays/delete.html", {"game": game, "back": back})
