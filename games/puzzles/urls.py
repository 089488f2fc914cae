from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/mine/", views.own_puzzles, name="own_puzzles"),
    path("puzzles/mine/<slug:game_key>/<int:move>/", views.own_puzzle, name="own_puzzle"),
    path("puzzles/<slug:key>/", views.puzzle, name="puzzle"),
]
