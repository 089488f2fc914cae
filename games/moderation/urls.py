from django.urls import URLPattern, URLResolver, include, path

from games.moderation.views import notices, reporting
from games.moderation.views.console import cases, people, room_actions, rooms, site

_moderating_a_room = [
    path("", rooms.room_page, name="mod_room"),
    path("notice/", room_actions.notice, name="mod_notice"),
    path("rename/", room_actions.rename, name="mod_rename"),
    path("unpin/", room_actions.unpin, name="mod_unpin"),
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
    path("people/<int:user_id>/reset-link/", people.reset_link, name="mod_reset_link"),
    path("sanctions/<int:sanction_id>/undo/", people.lift, name="mod_lift"),
    path("sanctions/<int:sanction_id>/uphold/", people.uphold, name="mod_uphold"),
    path("rooms/", rooms.room_list, name="mod_rooms"),
    path("rooms/<slug:code>/", include(_moderating_a_room)),
    path("log/", site.log, name="mod_log"),
    path("words/", site.words, name="mod_words"),
    path("site/", site.switches, name="mod_site"),
    path("site/<slug:page>/", site.additions, name="mod_addition"),
]

urlpatterns = [
    path("r/<slug:code>/report/", reporting.report_in_room, name="room_report"),
    path("r/<slug:code>/people/<int:member_id>/block/", reporting.block_in_room, name="room_block"),
    path("g/<slug:key>/report/", reporting.report_in_replay, name="replay_report"),
    path("players/<str:name>/report/", reporting.report_profile, name="profile_report"),
    path("players/<str:name>/block/", reporting.block_profile, name="profile_block"),
    path("account/notices/", notices.notices, name="notices"),
    path("account/notices/<int:sanction_id>/appeal/", notices.appeal, name="appeal"),
    path("account/reset-link/cancel/", notices.cancel_reset_link, name="cancel_reset_link"),
    path("account/name/", notices.new_name, name="new_name"),
    path("account/blocks/<int:block_id>/end/", notices.unblock, name="unblock"),
    path("mod/", include(_console)),
]
