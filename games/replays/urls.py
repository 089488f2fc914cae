from django.urls import include, path

from games.replays.views import uploading, watching

_of_a_game = [
    path("", watching.replay, name="replay"),
    path("frame/", watching.frame, name="replay_frame"),
    path("record.json", watching.download, name="replay_record"),
    path("share/", watching.share, name="replay_share"),
    path("play-on/", watching.play_on, name="replay_play_on"),
    path("delete/", uploading.delete, name="delete_upload"),
]

urlpatterns = [
    path("games/upload/", uploading.upload, name="upload"),
    path("g/<slug:key>/", include(_of_a_game)),
]
