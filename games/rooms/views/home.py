"""The home page, the lobby, and the ways into a room."""

from functools import lru_cache

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import switching, throttle
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from accounts.preferences import LoserWord
from games.display.lessons import LESSONS
from games.display.rules import avoids_bhaabi
from games.house_rules import saving
from games.models import SavedRules
from games.pages import indexing
from games.pages.replies import refusals_on, valid
from games.rooms import admission, codes, last_table, lobby, opening
from games.rooms.opening import NEW_ROOMS
from games.rooms.solo import Solo
from games.rooms.views.bot_table import BotTableForm, drawn_for, reader_who
from games.rooms.views.forms import NicknameForm, RoomForm
from games.rooms.views.solo import one_at_a_time
from games.rooms.views.who import check_browser, player_called

MAX_TYPED_CODE = 200


@require_safe
@never_cache
def home(request: HttpRequest, code_error: str = "") -> HttpResponse:
    player = current_player(request)
    if not code_error:
        indexing.allow(request, _description_for(player), reverse("home"))
    saved = saving.sets_of(player)
    last = last_table.of(player, saved)
    context = {
        **_lobby_for(player),
        "last_table": last,
        "bot_table": drawn_for(player, last, saved),
        "code_error": code_error,
        "typed_code": request.GET.get("code", "")[:MAX_TYPED_CODE],
    }
    return render(request, "rooms/home.html", context, status=404 if code_error else 200)


def _description_for(reader: User | None) -> str:
    if avoids_bhaabi(reader):
        return _("Play the card game Getaway (Thulla) with friends and bots.")
    return _(
        "Play the card game Bhabhi (Getaway, Thulla) online with friends or bots. "
        "It is free, needs no account, and works offline and with a screen reader."
    )


@require_safe
@never_cache
def public_rooms(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/lobby.html", _lobby_for(current_player(request)))


def _lobby_for(player: User | None) -> dict[str, object]:
    (version, lines), reading = lobby.listing_for(player), (get_language(), avoids_bhaabi(player))
    return {"version": version, "rooms": SafeString("".join(_drawn(x, *reading) for x in lines))}


@lru_cache(maxsize=8 * lobby.MAX_LISTED)
def _drawn(line: lobby.Line, language: str, says_loser: bool) -> str:
    context = {"room": lobby.room_from(line), "me": reader_who(says_loser=says_loser)}
    return render_to_string("rooms/listed_room.html", context)


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:MAX_TYPED_CODE]
    if room := codes.find_room(request, current_player(request), typed):
        return redirect(room)
    return home(request, _("No room has that code. A code is six letters and digits."))


@require_POST
@one_at_a_time(Solo.BOTS)
def play_against_bots(request: HttpRequest) -> HttpResponse:
    throttle.spend(NEW_ROOMS, request)
    chosen = valid(BotTableForm(request.POST, reader=current_player(request))).instance
    return redirect(opening.open_game_against_bots(ensure_player(request), chosen))


def new_room(request: HttpRequest) -> HttpResponse:
    admission.check_may_play(current_player(request))
    data = request.POST if request.method == "POST" else None
    form = RoomForm(
        data,
        reader=current_player(request),
        start=_rules_to_start_with(request),
        initial={"is_public": "public" in request.GET},
    )
    nickname_form = nickname_form_for(request)
    if all([form.is_valid(), nickname_form is None or nickname_form.is_valid()]):
        with refusals_on(form):
            throttle.spend(NEW_ROOMS, request)
            nickname = nickname_form.cleaned_data["nickname"] if nickname_form else ""
            player = player_called(request, nickname)
            check_browser(request, None, player)
            return redirect(opening.open_room(form.instance, player))
    return render(request, "rooms/new.html", {"form": form, "nickname_form": nickname_form})


def _rules_to_start_with(request: HttpRequest) -> SavedRules | None:
    if "rules" not in request.GET:
        return saving.default_of(current_player(request))
    rules = saving.with_key(request.GET["rules"])
    if rules is None and request.method == "GET":
        messages.warning(request, _("Those rules are no longer here. This is the usual game."))
    return rules


def nickname_form_for(request: HttpRequest) -> NicknameForm | None:
    """None for someone who is signed in."""
    player = current_player(request)
    if player and not player.is_guest:
        return None
    data = request.POST if request.method == "POST" else None
    form = NicknameForm(data, guest=player, initial={"nickname": player.nickname if player else ""})
    if switching.choices_for(request).present:
        hint = _("Another name plays as someone else. To change your own, use Settings.")
        form.fields["nickname"].help_text = hint
    return form


@require_safe
@indexing.public(
    gettext_lazy("Learn the card game Getaway in a minute, then try four short practice hands.")
)
def how_to_play(request: HttpRequest) -> HttpResponse:
    """A room links here with its customs, so that the page agrees with the table."""
    words = (reader := current_player(request) or User()).words
    if says_loser := "loser" in request.GET or avoids_bhaabi(reader):
        words = words._replace(bhaabi=str(LoserWord.LOSER.label))
    lessons = [(slug, _(lesson.title) % words._asdict()) for slug, lesson in LESSONS.items()]
    context = {
        "lessons": lessons,
        "anticlockwise": "anticlockwise" in request.GET,
        "says_loser": says_loser,
    }
    return render(request, "learn/how_to_play.html", context | words._asdict())


@require_POST
@one_at_a_time(Solo.LESSON)
def start_lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in LESSONS:
        raise Http404
    throttle.spend(NEW_ROOMS, request)
    return redirect(opening.open_lesson(slug, ensure_player(request)))
