from django.urls import include, path

from games.kept.views import calls, people, record

_of_a_room = [
    path("people/", people.people, name="kept_people"),
    path("people/regulars/<int:regular_id>/", people.change_person, name="kept_person"),
    path("link/", people.change_link, name="kept_link"),
    path("voice/", people.pin_voice_call, name="kept_voice"),
    path("people/leave/", people.leave, name="kept_leave"),
    path("delete/", people.delete, name="kept_delete"),
    path("record/", record.record, name="kept_record"),
    path("record/season/", record.change_season, name="kept_season"),
    path("record/merge/", record.merge, name="kept_merge"),
    path("record/zone/", record.set_zone, name="kept_zone"),
    path("calls/", calls.calls, name="kept_calls"),
    path("calls/now/", calls.call_now, name="kept_call_now"),
    path("calls/later/", calls.call_for, name="kept_call_for"),
    path("calls/<int:call_id>/answer/", calls.answer, name="kept_answer"),
    path("calls/<int:call_id>/off/", calls.call_off, name="kept_call_off"),
]

urlpatterns = [path("r/<slug:code>/", include(_of_a_room))]
