from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up
        from django.contrib.auth.signals import user_logged_in

        from accounts import guests

        user_signed_up.connect(guests.promise_to_new_account)
        user_logged_in.connect(guests.merge_into_account)
