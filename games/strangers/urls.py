from django.urls import path

from games.strangers import views

urlpatterns = [
    path("play/people/", views.play_with_people, name="play_people"),
    path("r/<slug:code>/waiting/", views.offer, name="strangers_offer"),
    path("r/<slug:code>/waiting/start/", views.start_with_bots, name="strangers_start"),
]
