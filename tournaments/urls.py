from django.urls import URLPattern, URLResolver, include, path, re_path

from tournaments.views import (
    club_actions,
    club_players,
    clubs,
    downloads,
    event_actions,
    events,
    hall,
    organising,
    player_actions,
    result_entry,
    screens,
    seasons,
    series,
    ticking,
)
from tournaments.views.lists.page import import_players

_of_a_season = [
    path("", seasons.table, name="season"),
    path("print/", seasons.printed, name="season_print"),
    path("table.csv", downloads.season, name="season_csv"),
    path("settings/", seasons.settings, name="season_settings"),
    path("events/", seasons.events, name="season_events"),
    path("events/choose/", seasons.choose, name="season_choose"),
    path("final/", seasons.final, name="season_final"),
    path("delete/", seasons.delete, name="season_delete"),
]

_of_a_line = [
    path("", club_players.player_page, name="club_player"),
    path("rename/", club_players.rename, name="club_player_rename"),
    path("retire/", club_players.retire, name="club_player_retire"),
    path("delete/", club_players.delete, name="club_player_delete"),
    path("merge/", club_players.merge, name="club_player_merge"),
    path("split/", club_players.split, name="club_player_split"),
    path("link/", club_players.offer_claim, name="club_player_link"),
]

_of_a_club: list[URLPattern | URLResolver] = [
    path("", clubs.club_page, name="club"),
    path("members/", clubs.members, name="club_members"),
    path("season/", seasons.table, name="club_season"),
    path("season/print/", seasons.printed, name="club_season_print"),
    path("season/table.csv", downloads.season, name="club_season_csv"),
    path("seasons/", seasons.current, name="current_season"),
    path("seasons/new/", seasons.new, name="new_season"),
    path("seasons/<int:season_id>/", include(_of_a_season)),
    path("series/new/", series.new, name="new_series"),
    path("series/<int:series_id>/", series.dates, name="series"),
    path("series/<int:series_id>/stop/", series.stop, name="series_stop"),
    path("players/", club_players.player_list, name="club_players"),
    path("players/add/", club_players.add, name="club_add_player"),
    path("players/<int:line_id>/", include(_of_a_line)),
    path("claim/<slug:secret>/", club_players.claim_page, name="club_claim"),
    path("claim/<slug:secret>/take/", club_players.claim, name="club_claim_take"),
    path("settings/", clubs.club_settings, name="club_settings"),
    path("events/new/", organising.new_event, name="new_event"),
    path("join/", club_actions.join, name="club_join"),
    path("leave/", club_actions.leave, name="club_leave"),
    path("members/<int:membership_id>/", club_actions.change_role, name="club_role"),
    path("invitation/", club_actions.renew_invitation, name="club_invitation"),
    path("announcements/all/", clubs.announcements, name="club_announcements"),
    path("announcements/", club_actions.announce, name="club_announce"),
    path(
        "announcements/<int:announcement_id>/delete/",
        club_actions.delete_announcement,
        name="club_unannounce",
    ),
    path("rooms/", club_actions.open_room, name="club_room"),
    path("delete/", club_actions.disband, name="club_delete"),
]

_of_a_player = [
    path("", events.player, name="event_player"),
    path("check-in/", player_actions.check_in, name="entry_check_in"),
    path("withdraw/", player_actions.withdraw, name="entry_withdraw"),
    path("bring-in/", player_actions.bring_in, name="entry_bring_in"),
    path("rename/", player_actions.rename, name="entry_rename"),
    path("delete/", player_actions.delete, name="entry_delete"),
    path("substitute/", player_actions.substitute, name="entry_substitute"),
    path("seat/", player_actions.seat, name="entry_seat"),
    path("penalise/", player_actions.penalise, name="entry_penalise"),
]

_of_a_table = [
    path("games/<int:number>/", result_entry.entry_page, name="event_result"),
    path("games/<int:number>/record/", result_entry.record, name="event_record"),
    path("games/<int:number>/undo/", result_entry.undo, name="event_undo"),
    path("games/<int:number>/clash/", result_entry.clash_page, name="event_clash"),
    path("end/", event_actions.end_table, name="event_end_table"),
]

_of_a_hall = [
    path("", hall.seat, name="hall_seat"),
    path("code/<slug:code>/", hall.entrance, name="hall_entrance"),
    path("names/", hall.names, name="hall_names"),
    path("names/choose/", hall.choose, name="hall_choose"),
    path("tables/<int:table_id>/games/<int:number>/", hall.send_form, name="hall_result"),
    path("tables/<int:table_id>/games/<int:number>/send/", hall.send, name="hall_send"),
    path("sheet/", screens.sheet, name="hall_sheet"),
    path("sheet/new-code/", screens.change_code, name="hall_new_code"),
]

_of_an_event: list[URLPattern | URLResolver] = [
    path("", events.overview, name="event"),
    path("standings/", events.standings_page, name="event_standings"),
    path("rounds/<int:number>/", events.round_page, name="event_round"),
    path("rounds/<int:number>/print/", events.printed_round, name="event_print"),
    path("bracket/", events.bracket_page, name="event_bracket"),
    path("players/", events.players, name="event_players"),
    path("log/", events.log_page, name="event_log"),
    path("screen/", screens.big_screen, name="event_screen"),
    path("standings.csv", downloads.standings, name="event_standings_csv"),
    path("results.csv", downloads.results, name="event_results_csv"),
    path("event.ics", downloads.calendar, name="event_calendar"),
    path("qr.svg", downloads.qr_code, name="event_qr"),
    path("enter/", event_actions.enter, name="event_enter"),
    path("leave/", event_actions.leave, name="event_leave"),
    path("check-in/", event_actions.check_in, name="event_check_in"),
    path("manage/", organising.manage, name="event_manage"),
    path("settings/", organising.event_settings, name="event_settings"),
    path("import/", import_players, name="event_import"),
    path("start/", event_actions.start, name="event_start"),
    path("release/", event_actions.release, name="event_release"),
    path("swap/", event_actions.swap, name="event_swap"),
    path("pause/", event_actions.pause, name="event_pause"),
    path("take-back/", event_actions.take_back, name="event_take_back"),
    path("finish/", event_actions.finish, name="event_finish"),
    path("cancel/", event_actions.cancel, name="event_cancel"),
    path("skip/", series.skip, name="event_skip"),
    path("move/", series.move, name="event_move"),
    path("copy/", event_actions.copy, name="event_copy"),
    path("players/add/", player_actions.add, name="event_add_player"),
    path("players/tick/", ticking.tick_players, name="event_tick"),
    path("players/add-bots/", player_actions.add_bots, name="event_add_bots"),
    path("players/check-in/", player_actions.check_in, name="event_check_in_all"),
    path("penalties/<int:penalty_id>/lift/", player_actions.pardon, name="event_pardon"),
    path("players/<int:entry_id>/", include(_of_a_player)),
    path("tables/<int:table_id>/", include(_of_a_table)),
    path("sent/<int:sent_id>/confirm/", result_entry.confirm, name="event_confirm"),
    path("sent/<int:sent_id>/turn-down/", result_entry.turn_down, name="event_turn_down"),
    path("hall/", include(_of_a_hall)),
]

urlpatterns = [
    path("clubs/", clubs.club_list, name="clubs"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("c/<slug:key>/", include(_of_a_club)),
    path("events/", events.event_list, name="events"),
    path("e/<slug:key>/", include(_of_an_event)),
    # These are typed, often in capitals.
    re_path(r"^[hH]/$", hall.door, name="hall_door"),
    re_path(r"^[hH]/(?P<code>[^/]+)/?$", hall.door, name="hall_door"),
]
