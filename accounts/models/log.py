from typing import Any, ClassVar, NoReturn

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User
from accounts.names import name_key


class StaffDeed(models.TextChoices):
    ROLE = "role", _("Changed a role")
    SANCTION = "sanction", _("Gave a sanction")
    LIFT = "lift", _("Undid a sanction")
    UPHOLD = "uphold", _("Turned down an appeal")
    CLAIM = "claim", _("Claimed a case")
    UNCLAIM = "unclaim", _("Gave up a case")
    RESOLVE = "resolve", _("Resolved a case")
    NOTICE = "notice", _("Changed a room’s notice")
    HIDE = "hide", _("Deleted a message")
    UNHIDE = "unhide", _("Restored a message")
    MUTE = "mute", _("Muted a player")
    UNMUTE = "unmute", _("Unmuted a player")
    REMOVE = "remove", _("Removed a player")
    READMIT = "readmit", _("Let a player back in")
    UNPIN = "unpin", _("Took down a voice call")
    RENAME_ROOM = "rename_room", _("Renamed a room")
    LOCK = "lock", _("Locked a room")
    UNLOCK = "unlock", _("Unlocked a room")
    CLOSE = "close", _("Closed a room")
    PAUSE = "pause", _("Paused a game")
    RESUME = "resume", _("Resumed a game")
    ABORT = "abort", _("Aborted a game")
    SWITCHES = "switches", _("Changed the site’s settings")
    WORDS = "words", _("Changed the word filter")
    ADMIN_SITE = "admin_site", _("Made a change in the admin site")
    TWO_FACTOR_OFF = "two_factor_off", _("Turned off two-factor sign-in")
    RESET_LINK = "reset_link", _("Made a password reset link")
    PAGE = "page", _("Changed one of the site’s pages")


class _AppendOnly(models.QuerySet["StaffAction"]):
    def delete(self) -> NoReturn:
        raise TypeError("the staff log is append-only")


def _person() -> "models.ForeignKey[User | None, User | None]":
    # Unconstrained, so that a guest's row can go without this one changing.
    return models.ForeignKey(
        User, models.DO_NOTHING, db_constraint=False, null=True, related_name="+"
    )


class StaffAction(models.Model):
    """Append-only: a trigger in the database refuses any change. Names are as they were then."""

    actor = _person()
    actor_name = models.CharField(max_length=30)
    deed = models.CharField(max_length=20, choices=StaffDeed)
    target = _person()
    target_name = models.CharField(max_length=30, blank=True)
    room_code = models.CharField(max_length=6, blank=True, db_index=True)
    detail = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    # All of the above, folded, because SQLite ignores case only in ASCII.
    search_text = models.TextField(editable=False)

    objects: ClassVar = _AppendOnly.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_deed_display()

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("the staff log is append-only")

    @classmethod
    def record(
        cls,
        actor: User | None,
        deed: StaffDeed,
        reason: str,
        target: User | None = None,
        *,
        detail: str = "",
        room_code: str = "",
    ) -> None:
        """With no `actor`, it was done on the server's command line."""
        actor_name, target_name = actor.name if actor else "getaway", target.name if target else ""
        cls.objects.create(
            actor=actor,
            actor_name=actor_name,
            deed=deed,
            target=target,
            target_name=target_name,
            room_code=room_code,
            detail=detail,
            reason=reason,
            search_text=name_key(f"{actor_name} {target_name} {room_code} {detail} {reason}"),
        )
