from django.urls import include, path, re_path

from games.rooms.views import bot_table, claims, controls, home, room, screens, seat_links, sharing

_in_a_room = [
    path("", room.room, name="room"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("settings/", controls.room_settings, name="room_settings"),
    path("share/", sharing.share, name="room_share"),
    path("start/", controls.start, name="room_start"),
    path("seats/", controls.add_seats, name="room_add_seats"),
    path("bots/", controls.add_bot, name="room_add_bot"),
    path("bots/invite/", controls.invite_bot, name="room_invite_bot"),
    path("watch/", controls.watch, name="room_watch"),
    path("leave/", controls.leave, name="room_leave"),
    path("preferences/", controls.set_preferences, name="room_preferences"),
    path("people/<int:member_id>/remove/", controls.remove, name="room_remove"),
    path("people/<int:member_id>/mute/", controls.mute, name="room_mute"),
    path("seat/link/", seat_links.make, name="room_seat_link"),
    path("seat/link/cancel/", seat_links.cancel, name="room_cancel_seat_link"),
    path("seat/take-back/", seat_links.take_back, name="room_take_back"),
    path("people/<int:member_id>/claim/", claims.make, name="room_claim"),
    path("claims/withdraw/", claims.withdraw, name="room_withdraw_claim"),
    path("claims/<int:claim_id>/", claims.waiting, name="room_claim_waiting"),
    path("claims/<int:claim_id>/answer/", claims.answer, name="room_answer_claim"),
    path("tv/", screens.control, name="room_tv"),
    path("tv/link/", screens.make, name="room_tv_link"),
    path("tv/off/", screens.turn_off, name="room_tv_off"),
    path("tv/language/", screens.set_language, name="room_tv_language"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.public_rooms, name="lobby"),
    path("join/", home.join_by_code, name="join"),
    path("play/bots/", home.play_against_bots, name="play_bots"),
    path("play/bots/rules/", bot_table.bot_rules, name="bot_rules"),
    path("rooms/new/", home.new_room, name="new_room"),
    path("how-to-play/", home.how_to_play, name="how_to_play"),
    path("how-to-play/<slug:slug>/", home.start_lesson, name="start_lesson"),
    path("my-seat/", seat_links.page, name="seat_link"),
    path("my-seat/offer/", seat_links.offer, name="seat_link_offer"),
    # These are typed with a remote control.
    re_path(r"^[tT][vV]/?$", screens.screen, name="tv_door"),
    re_path(r"^[tT][vV]/(?P<typed>.+)$", screens.screen, name="tv"),
    path("r/<slug:code>/", include(_in_a_room)),
]
