from django.urls import path

from games.ladder.views import bot_accounts, ranking

urlpatterns = [
    path("bots/", ranking.ladder, name="ladder"),
    path("bots/<int:entry_id>/", ranking.entry_page, name="ladder_entry"),
    path("bots/guide/", bot_accounts.guide, name="bot_guide"),
    path("account/bots/", bot_accounts.own_bots, name="own_bots"),
    path("account/bots/<int:bot_id>/", bot_accounts.change_bot, name="change_bot"),
]
