"""The log, the word filter, and the switches and pages of the whole site."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import disk
from accounts.models import Addition, StaffAction, StaffDeed, Switches, User
from accounts.names import name_key
from accounts.spelling import pattern_for
from games.models import Game
from games.moderation import condition, site, upkeep
from games.moderation.views.console.access import is_admin, is_staff, page_for, page_of
from games.moderation.views.console.forms import AdditionsForm, SwitchesForm, WordsForm
from games.pages.replies import refusals_on
from games.pages.search import searched_for


@require_safe
@page_for(is_staff)
def log(request: HttpRequest, actor: User) -> HttpResponse:
    wanted, lines = searched_for(request), StaffAction.objects.all()
    for word in name_key(wanted).split():
        deeds = [deed for deed in StaffDeed if word in name_key(str(deed.label))]
        lines = lines.filter(Q(search_text__regex=pattern_for(word)) | Q(deed__in=deeds))
    if (
        (person := request.GET.get("person", "")).isascii()
        and person.isdecimal()
        and len(person) < 18
    ):
        lines = lines.filter(Q(actor=int(person)) | Q(target=int(person)))
    return render(request, "console/log.html", {"page": page_of(request, lines), "wanted": wanted})


@page_for(is_staff)
def words(request: HttpRequest, actor: User) -> HttpResponse:
    form = WordsForm(instance=Switches.current())
    if request.method == "POST":
        with transaction.atomic():
            form = WordsForm(request.POST, instance=site.locked_switches())
            if form.is_valid():
                values = form.cleaned_data
                site.set_words(actor, values["banned_words"], values["reason"])
                messages.success(request, _("The word filter is saved."))
                return redirect("mod_words")
    return render(request, "console/words.html", {"form": form})


@page_for(is_admin)
def switches(request: HttpRequest, actor: User) -> HttpResponse:
    form = SwitchesForm(
        request.POST if request.method == "POST" else None, instance=Switches.current()
    )
    if form.is_valid():
        with refusals_on(form):
            changes, reason = form.changes(), form.cleaned_data["reason"]
            site.set_switches(actor, changes, reason, read=form.initial)
            messages.success(request, _("The site’s settings are saved."))
            return redirect("mod_site")
    context = {
        "form": form,
        "running": Game.objects.filter(finished_at=None).count(),
        "condition": condition.of_the_site(),
        "is_embedded": settings.EMBEDDED,
        "own_pages": Addition.Page.choices,
        "upkeep": upkeep.of_the_site(),
        "backups_kept": settings.BACKUPS_KEPT,
        "backup_hours": settings.BACKUP_HOURS,
        "backup_folder": settings.BACKUP_DIR,
        "disk_holds_the_database": disk.holds_the_database(),
        "reserved_bytes": disk.RESERVED_BYTES,
    }
    return render(request, "console/site.html", context)


@page_for(is_admin)
def additions(request: HttpRequest, actor: User, page: str) -> HttpResponse:
    if page not in Addition.Page.values:
        raise Http404
    form = AdditionsForm(initial=Addition.texts_of(page))
    if request.method == "POST":
        with transaction.atomic():
            site.locked_switches()
            form = AdditionsForm(request.POST, initial=Addition.texts_of(page))
            if form.is_valid():
                site.set_additions(actor, Addition.Page(page), form.changes())
                messages.success(request, _("Your words are saved."))
                return redirect(page)
    context = {"form": form, "route": page, "label": Addition.Page(page).label}
    return render(request, "console/additions.html", context)
