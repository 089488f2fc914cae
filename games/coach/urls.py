from django.urls import path

from games.coach import views

urlpatterns = [
    path("g/<slug:key>/review/", views.review, name="replay_review"),
    path("g/<slug:key>/review/standing/", views.standing, name="review_standing"),
    path("g/<slug:key>/review/frame/", views.frame, name="review_frame"),
    path("games/accuracy/", views.own_accuracy, name="own_accuracy"),
    path("games/review/", views.review_latest, name="review_latest"),
    path("r/<slug:code>/known/", views.known, name="room_known"),
]
