from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts.deletion import account_deleting
        from accounts.export import exporting
        from games.live.outages import site_resuming
        from games.rooms.membership import admitting
        from tournaments import tasks  # noqa: F401 - registers the tasks that are queued by name
        from tournaments.clubs import personal_data, rooms
        from tournaments.events import online

        account_deleting.connect(personal_data.erase)
        exporting.connect(personal_data.export)
        admitting.connect(rooms.admit_members_only)
        admitting.connect(online.keep_duplicate_unseen)
        site_resuming.connect(online.restart_every_wait)
