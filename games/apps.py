from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.guests import guest_merging
        from games import tasks  # noqa: F401 - registers the tasks that services queue by name
        from games.rooms.adoption import adopt_guest_history

        guest_merging.connect(adopt_guest_history)
