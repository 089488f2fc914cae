from django.urls import path

from accounts import views

urlpatterns = [
    path("accounts/signup/", views.sign_up, name="account_signup"),
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete, name="delete_account"),
    path("settings/", views.preferences, name="preferences"),
    path("first-admin/<str:token>/", views.make_first_admin, name="first_admin"),
]
