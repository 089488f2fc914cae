from django.urls import include, path

from games.kept.views import people

_of_a_room = [
    path("people/", people.people, name="kept_people"),
    path("people/regulars/<int:regular_id>/", people.change_person, name="kept_person"),
    path("link/", people.change_link, name="kept_link"),
    path("voice/", people.pin_voice_call, name="kept_voice"),
    path("people/leave/", people.leave, name="kept_leave"),
    path("delete/", people.delete, name="kept_delete"),
]

urlpatterns = [path("r/<slug:code>/", include(_of_a_room))]
