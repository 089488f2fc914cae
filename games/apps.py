from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from allauth.account import signals as allauth
        from django.contrib.auth.signals import user_logged_out

        from accounts.deletion import account_deleting, weighing_deletion
        from accounts.export import exporting
        from accounts.guests import guest_merging
        from accounts.preferences import preferences_saved
        from accounts.switching import guest_signing_out, stepped_aside, weighing_sign_out
        from games import tasks  # noqa: F401 - registers the tasks that services queue by name
        from games.coach.subjects import ACCURACY, REVIEW
        from games.daily import personal_data as daily
        from games.daily.subjects import DAILY
        from games.home.subjects import HOME
        from games.house_rules import saving
        from games.kept import lifetimes
        from games.kept import personal_data as kept_rooms
        from games.kept import wiring as kept_wiring
        from games.live import redrawing, sign_ins
        from games.moderation import personal_data
        from games.moderation.news import NOTICES
        from games.moderation.subjects import CASES, ROOM, ROOMS
        from games.news.calls import CALLS, add_caller
        from games.news.mail import MAIL
        from games.news.subjects import offer
        from games.notifications import wiring
        from games.notifications.kinds import register
        from games.offline import owners
        from games.profiles.erasure import erase_player
        from games.puzzles import personal_data as puzzles
        from games.ranked.found import MATCH_FOUND
        from games.ranked.queue import leave_on_signing_out
        from games.ranked.subjects import QUEUE, calls_to
        from games.rooms import last_table
        from games.rooms.adoption import adopt_guest_history
        from games.rooms.membership import refresh_names_of
        from games.rooms.seats import names, signing_out
        from games.rooms.seats.subjects import CLAIM
        from games.rooms.subjects import LOBBY

        offer(CALLS, NOTICES, QUEUE, LOBBY, REVIEW, MAIL, CASES, ROOMS, ROOM, CLAIM)
        offer(ACCURACY, HOME, DAILY)
        add_caller(calls_to)
        guest_merging.connect(redrawing.lock_a_guests_rooms)
        wiring.connect()
        register(MATCH_FOUND)
        account_deleting.connect(erase_player)
        account_deleting.connect(kept_rooms.erase)
        kept_wiring.connect()
        weighing_deletion.connect(kept_rooms.weigh)
        exporting.connect(kept_rooms.export)
        account_deleting.connect(owners.erase)
        account_deleting.connect(daily.erase)
        exporting.connect(daily.export)
        # These come before the next, which moves every seat that the guest still has.
        guest_merging.connect(daily.adopt)
        guest_merging.connect(owners.adopt)
        guest_merging.connect(adopt_guest_history)
        guest_merging.connect(lifetimes.keep_rooms_of)
        account_deleting.connect(personal_data.erase)
        guest_merging.connect(personal_data.adopt)
        exporting.connect(personal_data.export)
        account_deleting.connect(saving.erase)
        guest_merging.connect(saving.adopt)
        exporting.connect(saving.export)
        account_deleting.connect(puzzles.erase)
        guest_merging.connect(puzzles.adopt)
        exporting.connect(puzzles.export)
        account_deleting.connect(last_table.erase)
        guest_merging.connect(last_table.adopt)
        exporting.connect(last_table.export)
        preferences_saved.connect(redrawing.redraw_tables_of)
        preferences_saved.connect(refresh_names_of)
        user_logged_out.connect(sign_ins.recheck_after_signing_out)
        stepped_aside.connect(sign_ins.recheck)
        weighing_sign_out.connect(signing_out.weigh)
        guest_signing_out.connect(signing_out.leave_rooms)
        register(names.NAME_PICKED)
        user_logged_out.connect(leave_on_signing_out)
        for signal in (allauth.password_changed, allauth.password_reset, allauth.password_set):
            signal.connect(sign_ins.recheck)
