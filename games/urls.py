from django.urls import include, path

from games.views import controls, home, profiles, ranked, replays, room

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
]

_of_a_game = [
    path("", replays.replay, name="replay"),
    path("frame/", replays.frame, name="replay_frame"),
    path("record.json", replays.download, name="replay_record"),
    path("share/", replays.share, name="replay_share"),
    path("play-on/", replays.play_on, name="replay_play_on"),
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
    path("games/", profiles.my_games, name="my_games"),
    path("games/upload/", replays.upload, name="upload"),
    path("games/all.jsonl", profiles.download_games, name="download_games"),
    path("account/data.json", profiles.download_data, name="download_data"),
    path("g/<slug:key>/", include(_of_a_game)),
    path("r/<slug:code>/", include(_in_a_room)),
]
