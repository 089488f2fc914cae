from django.urls import path

from games.offline.views import home, returning, table

urlpatterns = [
    path("offline/", home.home, name="offline"),
    path("offline/how-to-play/", home.how_to_play, name="offline_rules"),
    path("offline/table/", table.table, name="offline_table"),
    path("offline/player/", returning.player, name="offline_player"),
    path("offline/guest/", returning.become_guest, name="offline_guest"),
    path("offline/games/", returning.receive_game, name="offline_games"),
    path("offline/changes/", returning.receive_changes, name="offline_changes"),
    path("offline/news/", returning.news, name="offline_news"),
]
