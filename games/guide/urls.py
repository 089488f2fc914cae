from django.urls import path

from games.guide import views

urlpatterns = [
    path("game-rules/", views.rules, name="game_rules"),
    path("game-rules/sheet/", views.sheet, name="rules_sheet"),
    path("strategy/", views.strategy, name="strategy"),
]
