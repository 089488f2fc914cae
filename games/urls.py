from django.urls import URLPattern, URLResolver, include, path

from games.views import controls, home, notices, profiles, ranked, replays, reporting, room
from games.views.console import cases, people, room_actions, rooms, site

_in_a_room = [
    path("", room.room, name="room"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("settings/", controls.room_settings, name="room_settings"),
    path("start/", controls.start, name="room_start"),
    path("bots/", controls.add_bot, name="room_add_bot"),
    path("watch/", controls.watch, name="room_watch"),
    path("leave/", controls.leave, name="room_leave"),
    path("preferences/", controls.set_preferences, name="room_preferences"),
    path("people/<int:member_id>/remove/", controls.remove, name="room_remove"),
    path("people/<int:member_id>/mute/", controls.mute, name="room_mute"),
    path("people/<int:member_id>/block/", controls.block, name="room_block"),
    path("report/", reporting.report_in_room, name="room_report"),
]

_of_a_game = [
    path("", replays.replay, name="replay"),
    path("frame/", replays.frame, name="replay_frame"),
    path("record.json", replays.download, name="replay_record"),
    path("share/", replays.share, name="replay_share"),
    path("play-on/", replays.play_on, name="replay_play_on"),
    path("report/", reporting.report_in_replay, name="replay_report"),
]

_moderating_a_room = [
    path("", rooms.room_page, name="mod_room"),
    path("notice/", room_actions.notice, name="mod_notice"),
    path("rename/", room_actions.rename, name="mod_rename"),
    path("lock/", room_actions.lock, name="mod_lock"),
    path("close/", room_actions.close, name="mod_close"),
    path("games/<slug:key>/pause/", room_actions.pause, name="mod_pause"),
    path("games/<slug:key>/abort/", room_actions.abort, name="mod_abort"),
    path("messages/<int:message_id>/delete/", room_actions.hide, name="mod_hide"),
    path("people/<int:member_id>/mute/", room_actions.mute, name="mod_mute"),
    path("people/<int:member_id>/remove/", room_actions.remove, name="mod_remove"),
]

_console: list[URLPattern | URLResolver] = [
    path("", cases.queue, name="mod_cases"),
    path("cases/<int:case_id>/", cases.case_page, name="mod_case"),
    path("cases/<int:case_id>/claim/", cases.claim, name="mod_claim"),
    path("cases/<int:case_id>/resolve/", cases.resolve, name="mod_resolve"),
    path("people/", people.people, name="mod_people"),
    path("people/<int:user_id>/", people.person, name="mod_person"),
    path("people/<int:user_id>/sanction/", people.sanction, name="mod_sanction"),
    path("people/<int:user_id>/role/", people.set_role, name="mod_role"),
    path("sanctions/<int:sanction_id>/undo/", people.lift, name="mod_lift"),
    path("sanctions/<int:sanction_id>/uphold/", people.uphold, name="mod_uphold"),
    path("rooms/", rooms.room_list, name="mod_rooms"),
    path("rooms/<slug:code>/", include(_moderating_a_room)),
    path("log/", site.log, name="mod_log"),
    path("words/", site.words, name="mod_words"),
    path("site/", site.switches, name="mod_site"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.public_rooms, name="lobby"),
    path("join/", home.join_by_code, name="join"),
    path("play/bots/", home.play_against_bots, name="play_bots"),
    path("rooms/new/", home.new_room, name="new_room"),
    path("how-to-play/", home.how_to_play, name="how_to_play"),
    path("how-to-play/<slug:slug>/", home.start_lesson, name="start_lesson"),
    path("ranked/", ranked.queue_page, name="ranked"),
    path("ranked/status/", ranked.status, name="ranked_status"),
    path("ranked/<slug:action>/", ranked.act, name="ranked_act"),
    path("leaderboard/", ranked.leaderboard_page, name="leaderboard"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("players/<str:name>/report/", reporting.report_profile, name="profile_report"),
    path("players/<str:name>/block/", reporting.block_profile, name="profile_block"),
    path("account/notices/", notices.notices, name="notices"),
    path("account/notices/<int:sanction_id>/appeal/", notices.appeal, name="appeal"),
    path("account/name/", notices.new_name, name="new_name"),
    path("account/blocks/<int:block_id>/end/", notices.unblock, name="unblock"),
    path("mod/", include(_console)),
    path("games/", profiles.my_games, name="my_games"),
    path("games/upload/", replays.upload, name="upload"),
    path("games/all.jsonl", profiles.download_games, name="download_games"),
    path("account/data.json", profiles.download_data, name="download_data"),
    path("g/<slug:key>/", include(_of_a_game)),
    path("r/<slug:code>/", include(_in_a_room)),
]
