from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entry import Entry
from tournaments.models.event import Event


class Deed(models.TextChoices):
    """Each label is the line's wording, filled in and translated for its reader."""

    CREATED = "created", _("Created the event.")
    EDITED = "edited", _("Changed the settings: %(fields)s.")
    STARTED = "started", _("Started the event with %(count)s players.")
    NOT_STARTED = (
        "not_started",
        _("Did not start on schedule: there were fewer than three players."),
    )
    PAUSED = "paused", _("Paused the event.")
    RESUMED = "resumed", _("Resumed the event.")
    FINISHED = "finished", _("Finished the event.")
    TOO_FEW = "too_few", _("Finished the event: fewer than three players were left.")
    CANCELLED = "cancelled", _("Cancelled the event.")
    COPIED = "copied", _("Copied the event for a later week.")
    SEEDED = "seeded", _("Seeded this final with %(count)s players from the season’s table.")

    ENTERED = "entered", _("Entered %(name)s.")
    WAITLISTED = "waitlisted", _("Put %(name)s on the waiting list.")
    IMPORTED = "imported", _("Added %(count)s players from a list.")
    CHECKED_IN = "checked_in", _("Checked in %(name)s.")
    CHECKED_OUT = "checked_out", _("Undid the check-in of %(name)s.")
    ALL_CHECKED_IN = "all_checked_in", _("Checked in everyone.")
    NOT_CHECKED_IN = "not_checked_in", _("Withdrew %(name)s, who had not checked in.")
    WITHDREW = "withdrew", _("Withdrew %(name)s.")
    NO_SHOW = (
        "no_show",
        _("Withdrew %(name)s, who did not come to table %(table)s in round %(round)s."),
    )
    KEPT_AWAY = (
        "kept_away",
        _(
            "Dealt game %(game)s at table %(table)s of round %(round)s without %(name)s, who was "
            "at another timed table."
        ),
    )
    DISQUALIFIED = "disqualified", _("Took %(name)s out of the event, on a moderator’s decision.")
    REINSTATED = "reinstated", _("A moderator’s decision on %(name)s no longer applies.")
    SUBSTITUTED = "substituted", _("Put in %(name)s as a substitute for %(other)s.")
    RENAMED = "renamed", _("Corrected the name of %(name)s.")
    DELETED = "deleted", _("Deleted a name that was entered by mistake.")
    SET_ASIDE = "set_aside", _("Withdrew the second entry of %(name)s, who was entered twice.")
    PENALISED = "penalised", _("Gave %(name)s a penalty of %(count)s: %(reason)s")
    PARDONED = "pardoned", _("Lifted a penalty of %(count)s from %(name)s.")

    RELEASED = "released", _("Released round %(round)s.")
    TAKEN_BACK = "taken_back", _("Took back round %(round)s.")
    SWAPPED = "swapped", _("Swapped %(name)s and %(other)s in round %(round)s.")
    MOVED = "moved", _("Seated %(name)s at table %(table)s in round %(round)s.")
    REPLACED = (
        "replaced",
        _("Seated %(name)s instead of %(other)s in round %(round)s, after a correction."),
    )

    SEAT_PASSED = (
        "seat_passed",
        _("Passed the seat of %(other)s in round %(round)s to %(name)s, who was next in line."),
    )

    RECORDED = "recorded", _("Round %(round)s, table %(table)s, game %(game)s: %(result)s.")
    CORRECTED = (
        "corrected",
        _(
            "Corrected round %(round)s, table %(table)s, game %(game)s to %(result)s. It was "
            "%(was)s."
        ),
    )
    CONFIRMED = (
        "confirmed",
        _("Confirmed what %(name)s sent for round %(round)s, table %(table)s, game %(game)s."),
    )
    TURNED_DOWN = (
        "turned_down",
        _("Turned down what %(name)s sent for round %(round)s, table %(table)s, game %(game)s."),
    )
    NEW_HALL_CODE = "new_hall_code", _("Changed the hall’s code.")
    UNDONE = "undone", _("Undid round %(round)s, table %(table)s, game %(game)s. It was %(was)s.")
    GAME_STOPPED = (
        "game_stopped",
        _("Game %(game)s at table %(table)s of round %(round)s was stopped."),
    )
    TABLE_ENDED = "table_ended", _("Ended table %(table)s of round %(round)s early.")


class LogLine(models.Model):
    """People are held by id, so that a deleted account's name goes from the log too."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    # None for what the site did by itself.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    deed = models.CharField(max_length=20)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    other = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.deed
