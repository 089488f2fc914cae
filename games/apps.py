from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.deletion import account_deleting
        from accounts.guests import guest_merging
        from games import tasks  # noqa: F401 - registers the tasks that services queue by name
        from games.profiles.erasure import erase_player
        from games.rooms.adoption import adopt_guest_history

        account_deleting.connect(erase_player)
        guest_merging.connect(adopt_guest_history)
