from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts.deletion import account_deleting, weighing_deletion
        from accounts.export import exporting
        from games.live.outages import site_resuming
        from games.moderation import authority, renaming, sanctions
        from games.replays.access import vouching
        from games.rooms.admission import admitting
        from games.rooms.earshot import finding_exclusion
        from tournaments import tasks  # noqa: F401 - registers the tasks that are queued by name
        from tournaments.clubs import moderating, personal_data, privacy, rooms
        from tournaments.events import online

        account_deleting.connect(personal_data.erase)
        weighing_deletion.connect(personal_data.losses)
        exporting.connect(personal_data.export)
        admitting.connect(rooms.admit_members_only)
        admitting.connect(online.keep_duplicate_unseen)
        finding_exclusion.connect(rooms.outside_the_club_until)
        vouching.connect(privacy.vouch_for_insiders)
        site_resuming.connect(online.restart_every_wait)
        authority.watching.connect(online.keep_duplicate_unseen)
        authority.finding_rooms.connect(moderating.rooms_of_own_clubs)
        renaming.renamed.connect(moderating.rename_entries)
        sanctions.suspended.connect(moderating.withdraw_from_online_events)
        authority.intervening.connect(moderating.keep_entrants_from_moderating)
