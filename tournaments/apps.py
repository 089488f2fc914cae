from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts.deletion import account_deleting, weighing_deletion
        from accounts.export import exporting
        from games import door
        from games.door import appoint, site_resuming
        from tournaments import tasks  # noqa: F401 - registers the tasks that are queued by name
        from tournaments.clubs import keepers, moderating, personal_data
        from tournaments.events import (
            calls,
            cheats,
            diary,
            endings,
            no_shows,
            online,
            reminders,
            subjects,
        )

        door.offer(subjects.EVENT)
        door.add_caller(calls.calls_to)
        door.learn_endings_from(endings.ending_at)
        door.add_diary(diary.next_event_of)
        door.register_notification(reminders.STARTING, no_shows.WITHDRAWN)
        appoint("club", keepers.ClubRoomKeeper())
        appoint("event_table", keepers.EventTableKeeper())
        account_deleting.connect(personal_data.erase)
        weighing_deletion.connect(personal_data.losses)
        exporting.connect(personal_data.export)
        site_resuming.connect(online.restart_every_wait)
        door.renamed.connect(moderating.rename_entries)
        door.marks_changed.connect(cheats.follow_marks)
        door.suspended.connect(moderating.withdraw_from_online_events)
