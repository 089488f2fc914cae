from django.urls import path

from games.ranked import views

urlpatterns = [
    path("ranked/", views.queue_page, name="ranked"),
    path("ranked/status/", views.status, name="ranked_status"),
    path("ranked/practice/", views.practise, name="ranked_practise"),
    path("ranked/practice/status/", views.warming_up, name="ranked_warming_up"),
    path("ranked/<slug:action>/", views.act, name="ranked_act"),
    path("leaderboard/", views.leaderboard_page, name="leaderboard"),
]
