from django.urls import path

from games.profiles import views

urlpatterns = [
    path("players/<str:name>/", views.profile, name="profile"),
    path("games/", views.my_games, name="my_games"),
    path("games/all.jsonl", views.download_games, name="download_games"),
    path("account/data.json", views.download_data, name="download_data"),
]
