from django.urls import path

from accounts import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("settings/", views.preferences, name="preferences"),
    path("first-admin/<str:token>/", views.make_first_admin, name="first_admin"),
]
