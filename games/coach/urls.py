from django.urls import path

from games.coach import views

urlpatterns = [path("g/<slug:key>/review/", views.review, name="replay_review")]
