from django.urls import path

from games.about import views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    path("conduct/", views.conduct, name="conduct"),
]
