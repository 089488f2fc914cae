"""A club's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.names import name_key
from accounts.spelling import pattern_for
from games.pages import indexing
from games.pages.links import shareable_url
from games.pages.replies import refusals_on
from games.pages.search import searched_for
from tournaments.clubs import membership, privacy, rooms, series
from tournaments.models import Announcement, Club, Event, Joining, Role, Status
from tournaments.models.club import BELONGING, ORGANISING
from tournaments.views.access import account_of, signed_in, turn_away
from tournaments.views.forms import AnnouncementForm, ClubForm

NEW_CLUBS = throttle.Limit("clubs", times=5, seconds=24 * 60 * 60)


def _counted(clubs: QuerySet[Club]) -> QuerySet[Club]:
    members = Count("memberships", filter=Q(memberships__role__in=BELONGING))
    return clubs.annotate(members=members).order_by("-members", "id")


@require_safe
@indexing.public(
    gettext_lazy("Find or start a Getaway club, with tournaments online or with real cards.")
)
def club_list(request: HttpRequest) -> HttpResponse:
    user, wanted = account_of(request), searched_for(request)
    own = user.club_roles.filter(role__in=BELONGING).values_list("club", flat=True) if user else []
    listed = Club.objects.exclude(joining=Joining.INVITATION).filter(
        name__regex=pattern_for(wanted)
    )
    context = {
        "own": _counted(Club.objects.filter(pk__in=own)),
        "page": Paginator(_counted(listed), 30).get_page(request.GET.get("page")),
        "wanted": wanted,
    }
    return render(request, "clubs/list.html", context)


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form, owner = ClubForm(request.POST if request.method == "POST" else None), signed_in(request)
    if form.is_valid():
        with refusals_on(form):
            throttle.spend(NEW_CLUBS, owner.pk)
            return redirect(membership.found(form.instance, owner))
    return render(request, "clubs/form.html", {"form": form})


def _is_invited(request: HttpRequest, club: Club) -> bool:
    return constant_time_compare(request.GET.get("invitation", ""), club.invitation)


def club_context(request: HttpRequest, club: Club) -> dict[str, object]:
    role = club.role_of(account_of(request))
    invited = _is_invited(request, club)
    return {
        "club": club,
        "role": role,
        "belongs": role in BELONGING,
        "organises": role in ORGANISING,
        "invited": invited,
        # For links, so that someone who was invited can go on looking.
        "invitation_query": f"?invitation={club.invitation}" if invited else "",
        "may_look": invited or role in BELONGING or not club.is_unlisted,
    }


def events_of(request: HttpRequest, club: Club) -> QuerySet[Event]:
    """Someone who holds a link-only club's invitation sees what they would on joining."""
    if club.is_unlisted and _is_invited(request, club):
        return club.events.all()
    return privacy.events_for(account_of(request)).filter(club=club)


def _announcements_of(request: HttpRequest, club: Club) -> QuerySet[Announcement]:
    posted = club.announcements.select_related("author")
    if club.listed_at and not privacy.is_trusted(club, account_of(request)):
        return posted.filter(posted_at__gt=club.listed_at)
    return posted


@require_safe
@never_cache
def club_page(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    if not club.is_unlisted:
        about = club.about or _("A club that plays the card game Getaway: its events and seasons.")
        indexing.allow(request, about, club.get_absolute_url())
    events = events_of(request, club)
    coming = events.filter(status__in=(Status.OPEN, Status.RUNNING))
    skipped = Q(status=Status.CANCELLED, series__isnull=False, starts_at__gt=timezone.now())
    past = events.exclude(pk__in=coming).exclude(skipped).order_by("-starts_at")
    context = club_context(request, club) | {
        "coming": series.without_later_dates(coming)
        .select_related("club")
        .order_by("-status", "starts_at")[:50],
        "page": Paginator(past, 10).get_page(request.GET.get("page")),
        "announcements": Paginator(_announcements_of(request, club), 10).page(1),
        "announcement_form": AnnouncementForm(),
        "rooms": rooms.open_rooms(club),
        "asking": club.memberships.filter(role=Role.ASKING).count,
    }
    return render(request, "clubs/club.html", context)


@require_safe
@never_cache
def members(request: HttpRequest, key: str) -> HttpResponse:
    club, wanted = get_object_or_404(Club, key=key), searched_for(request)
    context = club_context(request, club)
    if not context["belongs"]:
        return turn_away(request)
    roles = [Role.ASKING, *BELONGING, Role.BANNED] if context["organises"] else BELONGING
    listed = club.memberships.filter(role__in=roles, user__username_key__contains=name_key(wanted))
    by_role = Case(*(When(role=role, then=index) for index, role in enumerate(roles)))
    listed = listed.select_related("user").order_by(by_role, "user__username_key")
    context |= {
        "page": Paginator(listed, 100).get_page(request.GET.get("page")),
        "wanted": wanted,
        "invitation": shareable_url(
            request, f"{club.get_absolute_url()}?invitation={club.invitation}"
        ),
    }
    return render(request, "clubs/members.html", context)


@require_safe
@never_cache
def announcements(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    context = club_context(request, club)
    if not context["belongs"]:
        return turn_away(request)
    page = Paginator(_announcements_of(request, club), 20).get_page(request.GET.get("page"))
    return render(request, "clubs/announcements.html", context | {"page": page})


@never_cache
def club_settings(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    context = club_context(request, club)
    if not context["organises"]:
        return turn_away(request)
    form = ClubForm(instance=club)
    if request.method == "POST":
        with membership.locked_club(club.pk) as locked:
            form = ClubForm(request.POST, instance=locked)
            if form.is_valid():
                membership.change_settings(club.pk, form.changes())
                messages.success(request, _("The club’s settings are saved."))
                return redirect(club)
    return render(request, "clubs/form.html", context | {"form": form})
