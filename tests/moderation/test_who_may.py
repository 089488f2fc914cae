"""Every route and socket message, tried in every role, against a table of who may use it."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib import admin
from django.core.cache import cache
from django.db import connection
from django.urls import resolve, reverse
from django.utils import timezone

from games.engine import Action
from games.errors import RefusedError
from games.kept.calls import calling
from games.puzzles.endings.collection import shipped
from games.replays import uploads
from games.sockets import messages
from games.sockets.passes import admit
from tests.support.commits import rolled_back
from tests.support.push import Phone
from tests.support.routes import views_by_name
from tests.support.screens import link_of
from tests.support.staff import guest
from tests.support.world import ROLES, World
from tournaments.clubs import claims, merging, players
from tournaments.events.hall import hall_of

# Visitor, guest, player, host (and club owner), another club's organiser, moderator, admin.
ANYONE, ANY_PLAYER, ACCOUNTS, STAFF, NOBODY = "vgphoma", "gphoma", "phoma", "ma", ""
IN_ROOM, HOST, MEMBERS, ROOM_STAFF = "gph", "h", "ph", "hma"
GET, WHY = None, {"reason": "Because"}


def who_may(w):
    """Route: (who, its arguments, what is posted)."""
    room, table, club, game = w.waiting.room.code, w.club_table.room.code, w.club.key, w.game.key
    opening, between, running = (each.event.key for each in (w.open, w.between, w.running))
    tariq, at_table = w.waiting.member(0).pk, w.club_table.member(0).pk
    done, live = w.running.tables
    result, entry = done.results.get().pk, live.seats.first().entry_id
    claim, hall = w.running.send(live).pk, hall_of(w.running.event).code
    drawn = [each.seats.first().pk for each in w.between.draft.tables.all()]
    upload = uploads.store(w.game.record(), {}, w.player)
    saved = w.player.saved_rules.create(name="Nani’s rules").key
    kept = w.kept.room.code
    seated = w.waiting.table.lineup
    asker = w.kept.member(2)
    asker.asks_to_be_id = w.kept.member(1).regular_id
    w.kept.room.members.filter(pk=asker.pk).update(asks_to_be=asker.asks_to_be_id)
    calling.call_now(w.kept.id, w.kept.users[0])
    call = w.kept.room.gatherings.get().pk
    tomorrow = f"{timezone.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"
    stray = w.kept.room.members.create(
        user=guest("Stray"),
        name="Stray",
        position=9,
        left_at=timezone.now(),
        regular=w.kept.room.regulars.create(),
    )
    typed, twin, merged = (
        players.add(w.club.pk, w.host, name).pk for name in ("Zoya", "Zoia", "Zoyaa")
    )
    merging.merge(w.club.pk, w.host, merged, twin)
    secret = claims.offer(w.club.pk, w.host, typed)
    verdict = {"kind": "chat", "hours": 1} | WHY

    def pages(who, arguments, names):
        return dict.fromkeys(names.split(), (who, arguments, GET))

    def posts(who, arguments, names, data=()):
        return dict.fromkeys(names.split(), (who, arguments, dict(data)))

    return {
        **pages(ANYONE, [], "home lobby new_room how_to_play ranked leaderboard my_games upload"),
        **pages(ANYONE, [], "offline_table"),
        **pages(ANYONE, [], "preferences offline version service_worker manifest ranked_status"),
        **pages(ANYONE, [], "clubs events join bot_rules offline_rules unreachable"),
        **pages(ANY_PLAYER, [], "download_games download_data delete_account notices"),
        **pages(ACCOUNTS, [], "account new_club"),
        **pages(ANYONE, [], "health_live health_ready health_all"),
        **pages(ANYONE, [], "offline_player offline_news"),
        "offline_guest": (ANYONE, [], {}),
        # They need the key of whoever is signed in. tests/offline/ tries each with it.
        **posts(NOBODY, [], "offline_games offline_changes"),
        **pages(ANYONE, [], "about privacy conduct game_rules rules_sheet strategy robots sitemap"),
        "sitemap_section": (ANYONE, ["clubs"], GET),
        **posts(ACCOUNTS, [], "hide_from_search", {"hide": ""}),
        "cancel_reset_link": (ANY_PLAYER, [], {}),
        "metrics": (STAFF, [], GET),
        "first_admin": (NOBODY, [w.admin_link.split("/")[2]], {}),
        **pages(ANYONE, [], "daily daily_past"),
        "daily_day": (ANYONE, [timezone.now().date()], GET),
        "daily_play": (ANYONE, [timezone.now().date()], {}),
        "play_bots": (ANYONE, [], {}),
        "play_people": (ANYONE, [], {}),
        "strangers_offer": (IN_ROOM, [room], GET),
        "strangers_start": (IN_ROOM, [room], {"elsewhere": "yes"}),
        # Nobody is in the queue here. tests/home/ tries it with someone who is.
        "ranked_practise": (NOBODY, [], {}),
        "ranked_warming_up": (ANYONE, [], GET),
        "start_lesson": (ANYONE, ["power"], {}),
        "ranked_act": (ACCOUNTS, ["join"], {}),
        # Rooms and replays
        **pages(ANYONE, [room], "room room_qr"),
        **posts(IN_ROOM, [room], "room_watch room_leave"),
        "room_preferences": (
            IN_ROOM,
            [room],
            {"hand_layout": "list", "hand_sort": "suit", "bot_pace": "slow"},
        ),
        **posts(IN_ROOM, [room, tariq], "room_mute room_block"),
        "room_seat_link": ("g", [room], {}),
        **posts(IN_ROOM, [room], "room_cancel_seat_link room_take_back"),
        "seat_link": (ANYONE, [], GET),
        "seat_link_offer": (ANYONE, [], {"token": "spent"}),
        # Nobody is offline here, and nobody has asked for a seat.
        **posts(NOBODY, [room, tariq], "room_claim room_answer_claim"),
        "room_claim_waiting": (NOBODY, [room, 1], GET),
        "room_one_phone": (IN_ROOM, [room], GET),
        "room_who": ("vg", [room], {"who": "new"}),
        "room_answer_name": (HOST, [kept, asker.pk], {"line": asker.asks_to_be_id}),
        "who_is_playing": (ANYONE, [], GET),
        "guest_sign_out": (ANYONE, [], GET),
        "room_withdraw_claim": (NOBODY, [room], {}),
        "room_report": (IN_ROOM, [room], {"ground": "name"}),
        "room_share": (IN_ROOM, [room], GET),
        "room_known": (NOBODY, [room], GET),
        "tv_door": (ANYONE, [], GET),
        "tv": (ANYONE, [link_of(w.waiting).code], GET),
        "room_tv": (IN_ROOM, [room], GET),
        **posts(HOST, [room], "room_tv_link room_tv_off room_tv_language", {"language": "ur"}),
        "room_settings": (HOST, [room], GET),
        **posts(HOST, [room], "room_start room_add_bot room_add_seats"),
        "room_seating": (HOST, [room], GET),
        **posts(HOST, [room], "room_shuffle room_split room_join_tables"),
        **posts(HOST, [room], "room_choose room_move_table", {"member": tariq}),
        "room_swap": (HOST, [room], {"member": seated[0].pk, "below": seated[1].pk}),
        "room_remove": (HOST, [room, tariq], {}),
        # Staff may open this private replay because a report names it.
        **pages(IN_ROOM + STAFF, [game], "replay replay_frame replay_record replay_report"),
        "replay_play_on": (IN_ROOM + STAFF, [game], {"move": 0, "seat": 0}),
        "replay_share": (IN_ROOM, [game], {"shared": "yes"}),
        "delete_upload": ("p", [upload.key], {}),
        # A kept room, which the host owns. Nobody is at its table.
        "kept_people": (IN_ROOM, [kept], GET),
        **posts(HOST, [kept], "kept_link kept_voice kept_delete"),
        "kept_person": (HOST, [kept, w.kept.member(1).regular_id], {"do": "ban"}),
        "kept_leave": ("gp", [kept], {}),
        **pages(IN_ROOM, [kept], "kept_record kept_calls"),
        "kept_season": (HOST, [kept], {"after": 1}),
        "kept_merge": (
            HOST,
            [kept],
            {"one": w.kept.member(0).regular_id, "other": stray.regular_id},
        ),
        "kept_zone": (HOST, [kept], {"zone": "Asia/Karachi"}),
        "kept_call_now": (IN_ROOM, [kept], {}),
        "kept_call_for": (IN_ROOM, [kept], {"at": tomorrow, "zone": "UTC"}),
        "kept_answer": (IN_ROOM, [kept, call], {"coming": 1}),
        "kept_call_off": (HOST, [kept, call], {}),
        # Notifications
        **pages(ANY_PLAYER, [], "notifications notifications_link notification_settings"),
        **posts(ANY_PLAYER, [], "notification_zone push_unsubscribe push_looking"),
        "push_subscribe": (ANY_PLAYER, [], Phone().as_posted()),
        "push_subscription": (ANYONE, [], GET),
        "read_notification": (ANY_PLAYER, [1], {}),
        # Saved rules
        **pages(ANYONE, [], "saved_rules new_rules"),
        "shared_rules": (ANYONE, [saved], GET),
        "edit_rules": ("p", [saved], {"name": "Dadi’s rules"}),
        "delete_rules": ("p", [saved], {}),
        # People
        "profile": (ANYONE, ["Tariq"], GET),
        "profile_report": (ANY_PLAYER, ["Tariq"], {"ground": "spam"}),
        "profile_block": (ANY_PLAYER, ["Tariq"], {"blocked": "yes"}),
        "appeal": ("p", [w.own_sanction.pk], {"text": "Please"}),
        "new_name": ("p", [], {"name": "Parveen"}),
        "unblock": ("p", [w.player.blocks.get().pk], {}),
        # Bots
        **pages(ANYONE, [], "ladder bot_guide"),
        "ladder_entry": (ANYONE, [w.ladder_entry.pk], GET),
        "own_bots": (ACCOUNTS, [], GET),
        "change_bot": ("h", [w.bot.pk], {"do": "token"}),
        "room_invite_bot": (HOST, [room], {"name": "Chidiya"}),
        "replay_review": (IN_ROOM + STAFF, [game], {"seat": 0}),
        **pages(IN_ROOM + STAFF, [game], "review_standing review_frame"),
        "own_accuracy": (ANY_PLAYER, [], GET),
        "review_latest": (ANY_PLAYER, [], {}),
        # Puzzles
        **pages(ANYONE, [], "puzzles own_puzzles"),
        "puzzle": (ANYONE, [next(iter(shipped()))], {"show": 1}),
        # Nobody has blundered here. tests/puzzles/ tries it with someone who has.
        "own_puzzle": (NOBODY, [game, 1], GET),
        # Clubs
        **pages(ANYONE, [club], "club club_season club_season_print club_season_csv"),
        "current_season": (ANYONE, [club], GET),
        **pages(ANYONE, [club, w.season.pk], "season season_print season_csv"),
        **pages(HOST, [club, w.season.pk], "season_settings season_events season_final"),
        **posts(HOST, [club, w.season.pk], "season_choose season_delete", {"out": w.open.id}),
        **pages(HOST, [club], "new_season new_series"),
        "series": (ANYONE, [club, w.series.pk], GET),
        "series_stop": (HOST, [club, w.series.pk], {}),
        "event_skip": (HOST, [opening], {}),
        "event_move": (HOST, [opening], w.move),
        "club_announcements": (MEMBERS, [club], GET),
        "club_members": (MEMBERS, [club], GET),
        **pages(HOST, [club], "club_settings new_event"),
        "club_join": (ACCOUNTS, [club], {}),
        "club_leave": ("poma", [club], {}),
        "club_room": (MEMBERS, [club], {}),
        "club_role": (HOST, [club, w.other.club_roles.get().pk], {"role": "banned"}),
        **posts(HOST, [club], "club_invitation club_announce", {"text": "Hello"}),
        "club_unannounce": (HOST, [club, w.announcement.pk], {}),
        "club_delete": (HOST, [w.empty_club.key], {}),
        "club_players": (HOST, [club], GET),
        "club_add_player": (HOST, [club], {"name": "Sana"}),
        "club_player": (HOST, [club, typed], GET),
        **posts(HOST, [club, typed], "club_player_rename club_player_retire", {"name": "Z"}),
        **posts(HOST, [club, typed], "club_player_delete club_player_link"),
        "club_player_merge": (HOST, [club, typed], {"into": twin}),
        "club_player_split": (HOST, [club, merged], {}),
        "club_claim": (ANYONE, [club, secret], GET),
        "club_claim_take": (ACCOUNTS, [club, secret], {}),
        # Events
        "event_tick": (HOST, [opening], GET),
        "entry_delete": (HOST, [opening, w.open.entry("P01").pk], {}),
        **pages(ANYONE, [running], "event event_standings event_bracket event_players event_log"),
        **pages(ANYONE, [running], "event_screen event_standings_csv event_results_csv"),
        **pages(ANYONE, [running], "event_calendar event_qr"),
        **pages(ANYONE, [running, 2], "event_round event_print"),
        "event_player": (ANYONE, [running, entry], GET),
        **posts(ACCOUNTS, [opening], "event_enter event_leave"),
        "event_check_in": ("p", [opening], {}),
        **pages(HOST, [opening], "event_manage event_settings event_import"),
        **posts(HOST, [opening], "event_start event_cancel event_copy event_check_in_all"),
        "event_add_bots": (HOST, [opening], {"count": 1}),
        "entry_check_in": (HOST, [opening, w.open.entry("P01").pk], {"undo": "yes"}),
        **posts(HOST, [between], "event_release event_finish", {"round": w.between.draft.pk}),
        "event_swap": (HOST, [between], {"seat": drawn}),
        "event_pardon": (HOST, [between, w.penalty.pk], {}),
        **posts(HOST, [running], "event_pause event_take_back", {"round": live.round_id}),
        "event_add_player": (HOST, [running], {"name": "Zoya"}),
        **posts(
            HOST, [running, entry], "entry_withdraw entry_rename entry_substitute", {"name": "Z"}
        ),
        "entry_penalise": (HOST, [running, entry], {"amount": 1} | WHY),
        "entry_seat": (HOST, [running, entry], {"table": live.pk}),
        "entry_bring_in": (HOST, [running, w.gone.pk], {}),
        "event_result": (HOST, [running, live.pk, 1], GET),
        "event_record": (HOST, [running, live.pk, 1], {"order": entry, "replaces": 0}),
        "event_undo": (HOST, [running, done.pk, 1], {"replaces": result}),
        "event_clash": (HOST, [running, live.pk, 1], GET),
        **posts(HOST, [running, claim], "event_confirm event_turn_down", {"newest": claim}),
        "hall_door": (ANYONE, [hall], GET),
        "hall_entrance": (ANYONE, [running, hall], GET),
        **pages(ANYONE, [running], "hall_seat hall_names"),
        "hall_choose": (ANYONE, [running], {"player": entry}),
        "hall_result": (ANYONE, [running, live.pk, 1], GET),
        # No role will do without the hall's code.
        "hall_send": (NOBODY, [running, live.pk, 1], {"sender": entry, "order": entry}),
        "hall_sheet": (HOST, [running], GET),
        "hall_new_code": (HOST, [running], {}),
        "event_end_table": (HOST, [running, live.pk], {}),
        # The console
        **pages(STAFF, [], "mod_cases mod_people mod_log mod_words"),
        "mod_case": (STAFF, [w.case.pk], GET),
        **posts(STAFF, [w.case.pk], "mod_claim mod_resolve", verdict | {"read": 1}),
        "mod_person": (STAFF, [w.other.pk], GET),
        "mod_sanction": (STAFF, [w.other.pk], verdict),
        **posts(STAFF, [w.appealed.pk], "mod_lift mod_uphold", WHY),
        "mod_role": ("a", [w.other.pk], {"role": "moderator"} | WHY),
        "mod_site": ("a", [], GET),
        "mod_addition": ("a", ["about"], {"en": "Ours"}),
        "mod_reset_link": ("a", [w.other.pk], WHY),
        "mod_rooms": ("homa", [], GET),
        "mod_room": (ROOM_STAFF, [table], GET),
        **posts(
            ROOM_STAFF, [table], "mod_notice mod_rename mod_lock mod_close", {"name": "A"} | WHY
        ),
        **posts(ROOM_STAFF, [table], "mod_unpin", WHY),
        **posts(ROOM_STAFF, [table, w.club_table.game.key], "mod_pause mod_abort", WHY),
        "mod_hide": (ROOM_STAFF, [table, w.club_table.room.messages.get().pk], WHY),
        **posts(ROOM_STAFF, [table, at_table], "mod_mute mod_remove", WHY),
        # allauth's
        **pages(ANYONE, [], "account_login account_signup account_logout account_inactive"),
        **pages(ANYONE, [], "account_reset_password account_reset_password_done"),
        **pages(ANYONE, [], "account_reset_password_from_key_done account_email_verification_sent"),
        **pages(ANYONE, [], "socialaccount_login_cancelled mail_news"),
        "account_confirm_email": (ANYONE, ["spent"], GET),
        "account_reset_password_from_key": (ANYONE, ["1", "spent"], GET),
        **pages(ACCOUNTS, [], "account_email account_change_password account_set_password"),
        **pages(ACCOUNTS, [], "account_reauthenticate socialaccount_connections mfa_index"),
        **pages(ACCOUNTS, [], "mfa_activate_totp mfa_reauthenticate mfa_generate_recovery_codes"),
        **pages(NOBODY, [], "mfa_view_recovery_codes mfa_download_recovery_codes"),
        **pages(ACCOUNTS, [], "account_request_reauthentication_code"),
        **pages(ACCOUNTS, [], "account_confirm_reauthentication_code"),
        # Steps of a sign-in that nobody here has begun, and a second factor that nobody has.
        **pages(NOBODY, [], "socialaccount_signup socialaccount_login_error mfa_deactivate_totp"),
        **pages(ACCOUNTS, [], "account_confirm_login_code mfa_authenticate"),
    }


@pytest.fixture
def world(sent):
    return World()


@contextmanager
def undone():
    cache.clear()
    with rolled_back():
        yield


def attempt(client, url, data):
    """Whether it was allowed. An attempt that was not must have written nothing."""
    queries = []

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with undone(), connection.execute_wrapper(note):
        response = client.get(url) if data is GET else client.post(url, data)
        told = [message.level_tag for message in response.wsgi_request._messages._queued_messages]
    if response.status_code == 503 and url.startswith("/health/"):
        return True  # No sweep runs here.
    assert response.status_code < 500
    writes = [q for q in queries if re.match(r'(INSERT|UPDATE|DELETE)(?!.*"django_session)', q)]
    to_sign_in = "/login/" in response.get("Location", "") or (
        data is not GET and not writes and response.get("Location") == "/ranked/"
    )
    to_the_door = data is GET and url.startswith(response.get("Location", "-")) and "/r/" in url
    allowed = response.status_code < 400 and not (to_sign_in or to_the_door) and "error" not in told
    assert allowed or not writes or "ROLLBACK" in " ".join(queries), (url, writes)
    return allowed


def test_the_table_has_every_route(world):
    assert set(who_may(world)) == set(views_by_name())


@pytest.mark.one_database
@pytest.mark.long
def test_every_route_in_every_role(world):
    expected, found = {}, {}
    for name, (who, arguments, data) in who_may(world).items():
        url = reverse(name, args=arguments)
        assert resolve(url).url_name == name
        url += {"join": f"?code={world.waiting.room.code}"}.get(name, "")
        url += "?move=1" * name.endswith("_frame")
        expected[name] = "".join(role for role in ROLES if role in who)
        found[name] = "".join(role for role in ROLES if attempt(world.client(role), url, data))
    assert found == expected


def test_an_organiser_moderates_no_room_outside_their_club(world):
    url = reverse("mod_lock", args=[world.waiting.room.code])
    assert [role for role in ROLES if attempt(world.client(role), url, WHY)] == ["m", "a"]
    assert world.waiting.room.code not in world.client("h").get("/mod/rooms/").text


def test_the_admin_site_is_for_admins_and_adds_or_deletes_nothing_of_the_games(world):
    for model, model_admin in admin.site._registry.items():
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert [role for role in ROLES if attempt(world.client(role), f"{url}?q=a", GET)] == ["a"]
        if model._meta.app_label in ("accounts", "games", "tournaments"):
            assert not model_admin.has_add_permission(None)
            assert not model_admin.has_delete_permission(None)
            for row in model_admin.get_queryset(None)[:1]:
                assert attempt(world.client("a"), f"{url}{row.pk}/change/", GET)


# Each holder of a seat may send each of these; the rules then have their say.
SOCKET_MESSAGES = {
    **dict.fromkeys(["play", "ask", "give", "refuse", "take", "cancel_take"], IN_ROOM),
    **dict.fromkeys(["offer", "accept", "decline", "chat"], IN_ROOM),
    **dict.fromkeys(["take_back", "nudge", "hand_over", "ask_pause", "no_pause"], IN_ROOM),
    **dict.fromkeys(["pause", "resume"], HOST),
    "skip": NOBODY,
    "hint": NOBODY,
    "draw": NOBODY,
    "drop": NOBODY,
}
_NOT_THEIRS = "not in this room|Only the host|host can skip|Hints are for|missing or wrong “do”"


def test_every_socket_message_in_every_role(world):
    assert set(SOCKET_MESSAGES) == set(messages.KINDS) | set(Action)
    party = world.playing
    fields = {"game": party.game.key, "seq": party.game.seq, "card": "AS", "text": "Hello"}

    def may_send(role, kind):
        session = world.client(role).cookies.get("sessionid")
        if (ticket := admit(session.value if session else "", party.room.code)) is None:
            return False
        try:
            with undone():
                messages.perform({"do": kind} | fields, ticket.room_id, ticket.credential.user_id)
        except RefusedError as refusal:
            return not re.search(_NOT_THEIRS, str(refusal))
        return True

    found = {kind: "".join(r for r in ROLES if may_send(r, kind)) for kind in SOCKET_MESSAGES}
    assert found == SOCKET_MESSAGES
