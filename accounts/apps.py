from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up
        from django.contrib.auth.signals import user_logged_in, user_logged_out
        from django.db.models.signals import post_migrate

        from accounts import bots, devices, guests, reset_links, two_factor
        from accounts.deletion import account_deleting, weighing_deletion
        from accounts.export import exporting

        user_signed_up.connect(guests.promise_to_new_account)
        user_logged_in.connect(guests.merge_into_account)
        user_logged_in.connect(reset_links.tell_again)
        user_logged_out.connect(devices.note_sign_out)
        account_deleting.connect(bots.erase)
        weighing_deletion.connect(bots.losses)
        exporting.connect(bots.export)
        post_migrate.connect(two_factor.reseal, sender=self)
