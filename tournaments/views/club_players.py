"""A club's list of players, which only its organisers see, and the page behind a claim link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import name_key
from games.door import isolated
from games.errors import RefusedError
from games.pages.links import qr_in_page, shareable_url
from games.pages.replies import action, done, done_and_go, posted_number, valid
from games.pages.search import searched_for
from tournaments.clubs import claims, merging, players
from tournaments.events import people
from tournaments.models import Club, ClubPlayer
from tournaments.models.club import BELONGING, ORGANISING
from tournaments.views.access import View, account_of, organiser_of, signed_in, turn_away
from tournaments.views.clubs import club_context
from tournaments.views.forms import NameForm

_PAGE = 100
_FOUND = 20


def _organisers_page(view: Callable[..., HttpResponse]) -> View:
    @require_safe
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        club = get_object_or_404(Club, key=key)
        if club.role_of(account_of(request)) not in ORGANISING:
            return turn_away(request)
        return view(request, club, **kwargs)

    return wrapper


def _organisers_action(view: View) -> View:
    @action
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        club = get_object_or_404(Club, key=key)
        return view(request, club, organiser_of(club, request), **kwargs)

    return wrapper


def _render(request: HttpRequest, club: Club, template: str, **context: Any) -> HttpResponse:
    context |= club_context(request, club) | {"on_players": True}
    return render(request, f"clubs/{template}.html", context)


def _called(club: Club, lines: dict[int, ClubPlayer], wanted: str) -> QuerySet[ClubPlayer]:
    """Someone is found by a name that was merged into theirs too."""
    kept, key = club.players.filter(merged_into=None), name_key(wanted)
    merged = (line for line in lines.values() if line.merged_into_id and key in line.key)
    by_other_name = {people.kept_line(line, lines).pk for line in merged}
    return kept.filter(Q(key__contains=key) | Q(pk__in=by_other_name)) if key else kept


@_organisers_page
def player_list(request: HttpRequest, club: Club) -> HttpResponse:
    wanted, lines = searched_for(request), club.players.in_bulk()
    came = Q(entries__seats__table__round__released_at__isnull=False)
    listed = _called(club, lines, wanted).order_by("is_retired", "key", "pk")
    page = Paginator(listed.values_list("pk", flat=True), _PAGE).get_page(request.GET.get("page"))
    shown = listed.filter(pk__in=list(page)).annotate(
        events=Count("entries", filter=came, distinct=True),
    )
    other_names = people.other_names(lines)
    return _render(
        request,
        club,
        "players",
        page=page,
        rows=[(line, other_names.get(line.pk)) for line in shown],
        wanted=wanted,
        doubles=merging.doubles(club),
    )


@_organisers_page
def player_page(request: HttpRequest, club: Club, line_id: int) -> HttpResponse:
    lines, wanted = club.players.in_bulk(), searched_for(request)
    if line_id not in lines:
        return redirect("club_players", club.key)
    line = people.kept_line(lines[line_id], lines)
    if line.pk != line_id:
        return redirect(line)
    others = (
        list(_called(club, lines, wanted).exclude(pk=line.pk)[:_FOUND])
        if wanted
        else merging.lookalikes(line)
    )
    secret = claims.secret_of(line)
    link = secret and shareable_url(request, reverse("club_claim", args=[club.key, secret]))
    history = line.entries.select_related("event").order_by("-event__starts_at")
    return _render(
        request,
        club,
        "player",
        line=line,
        is_member=club.role_of(line.user) in BELONGING,
        merged=[
            each
            for each in lines.values()
            if each is not line and people.kept_line(each, lines) is line
        ],
        wanted=wanted,
        others=[(other, merging.why_not_merge(line, other)) for other in others],
        link=link,
        qr=link and qr_in_page(link),
        page=Paginator(history, 30).get_page(request.GET.get("page")),
    )


@_organisers_action
def add(request: HttpRequest, club: Club, organiser: User) -> HttpResponse:
    line = players.add(club.pk, organiser, valid(NameForm(request.POST)).cleaned_data["name"])
    return done(_("%(name)s is on the list.") % {"name": isolated(line.name)})


@_organisers_action
def rename(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    form = valid(NameForm(request.POST, initial={"name": players.line_in(club, line_id).name}))
    players.rename(club.pk, organiser, line_id, form.cleaned_data["name"], form.initial)
    return done(_("The name is corrected."))


@_organisers_action
def retire(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    retired = request.POST.get("undo") != "yes"
    players.set_retired(club.pk, organiser, line_id, retired=retired)
    return done(
        _("They are left out when you tick who came.")
        if retired
        else _("They are offered when you tick who came.")
    )


@_organisers_action
def delete(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    players.delete(club.pk, organiser, line_id)
    return done_and_go(request, reverse("club_players", args=[club.key]), _("The name is deleted."))


@_organisers_action
def merge(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    kept = merging.merge(club.pk, organiser, line_id, posted_number(request, "into"))
    wording = _("They are one person, %(name)s. You can split them again here.")
    return done_and_go(request, kept.get_absolute_url(), wording % {"name": isolated(kept.name)})


@_organisers_action
def split(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    line = merging.split(club.pk, organiser, line_id)
    return done(_("%(name)s has their own line and results again.") % {"name": isolated(line.name)})


@_organisers_action
def offer_claim(request: HttpRequest, club: Club, organiser: User, line_id: int) -> HttpResponse:
    url = reverse("club_player", args=[club.key, line_id])
    if request.POST.get("undo") == "yes":
        claims.revoke(club.pk, organiser, line_id)
        return done_and_go(request, url, _("The link no longer works."))
    claims.offer(club.pk, organiser, line_id)
    return done_and_go(request, url, _("The link is ready. Send it only to that person."))


@require_safe
@never_cache
def claim_page(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    """Opening it uses nothing up, so it outlasts a chat's preview and signing up."""
    club, user = get_object_or_404(Club, key=key), account_of(request)
    try:
        line = claims.line_for(club, secret)
    except RefusedError as ended:
        return render(request, "clubs/claim.html", {"ended": ended}, status=ended.status)
    context = {
        "club": club,
        "names_club": not club.is_unlisted or club.role_of(user) in BELONGING,
        "name": line.name,
        "secret": secret,
        "refusal": claims.why_not_claim(line, user) if user else "",
    }
    return render(request, "clubs/claim.html", context)


@action
def claim(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    claims.claim(club.pk, signed_in(request), secret)
    return done_and_go(request, club.get_absolute_url(), _("Those results count as yours."))
