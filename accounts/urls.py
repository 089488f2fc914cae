from django.conf import settings
from django.urls import path, re_path

from accounts import google, switching_views, views
from accounts.addresses import views as addresses
from accounts.preference_views import preferences

# Those under accounts/ stand in for allauth's pages of the same names.
urlpatterns = [
    path("accounts/signup/", views.sign_up, name="account_signup"),
    path("accounts/email/", addresses.change, name="account_email"),
    path("accounts/confirm-email/", addresses.waiting, name="account_email_verification_sent"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        addresses.open_link,
        name="account_confirm_email",
    ),
    path(
        "accounts/password/reset/done/", addresses.reset_asked, name="account_reset_password_done"
    ),
    path("account/mail/", addresses.mail_news, name="mail_news"),
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete, name="delete_account"),
    path("account/search-engines/", views.hide_from_search, name="hide_from_search"),
    path("account/who/", switching_views.who_is_playing, name="who_is_playing"),
    path("account/sign-out/", switching_views.sign_out, name="guest_sign_out"),
    path("settings/", preferences, name="preferences"),
    path("first-admin/<str:token>/", views.make_first_admin, name="first_admin"),
]
if "google" in settings.SOCIALACCOUNT_PROVIDERS:
    urlpatterns.append(path("accounts/google/login/", google.sign_in, name="google_login"))
