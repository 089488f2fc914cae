from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Block, User
from accounts.queries import FromNow


class Notifications(models.QuerySet["Notification"]):
    def standing(self) -> "Notifications":
        """Neither withdrawn, nor from someone whom the reader has blocked since."""
        blocks = Block.objects.filter(blocker=OuterRef("user"), blocked=OuterRef("sender"))
        return self.filter(~Exists(blocks), is_withdrawn=False)

    def current(self) -> "Notifications":
        return self.standing().filter(stale_at__gt=FromNow())


class Notification(models.Model):
    """Something that one person was told. It becomes words only when it is read or pushed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=20)
    # Names the occasion, of which a person is told once.
    key = models.CharField(max_length=100)
    arguments = models.JSONField(default=dict)
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="sent_notifications")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    stale_at = models.DateTimeField()
    is_read = models.BooleanField(default=False)
    # The row stays, so that it still counts towards the rate limit.
    is_withdrawn = models.BooleanField(default=False)
    # Until the sweep has made a `Push` for each of the person's browsers.
    awaits_push = models.BooleanField(default=False)

    objects = Notifications.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key", "user"], name="told_once")]
        indexes = [
            models.Index(fields=["user", "stale_at"], name="notifications_current"),
            models.Index(fields=["id"], condition=models.Q(awaits_push=True), name="to_be_pushed"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class NotificationChoices(models.Model):
    """What one person wants to be told, and when. Without a row, everything at any hour."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="notification_choices"
    )
    kinds_off = models.JSONField(default=list)
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    # As their browser last gave it.
    time_zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return f"notification choices of {self.user_id}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class PushSubscription(models.Model):
    """A browser that has asked to be told. It lasts while its session is this person's."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    session_key = models.CharField(max_length=40, unique=True)
    # The address and keys are sealed. The digest finds the same browser under a new session.
    sealed = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    service = models.CharField(max_length=100)
    # The site's public key, as the browser knows it.
    site_key = models.CharField(max_length=100)
    # The browser's own, for a person who has not chosen one.
    language = models.CharField(max_length=10)
    made_at = models.DateTimeField(default=timezone.now)
    # The code of a table that is open here and out of sight, whose socket may well live on.
    looked_away_from = models.CharField(max_length=6, blank=True)
    looked_away_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"a browser at {self.service}"


class Push(models.Model):
    """One notification on its way to one browser. The row goes when that is over."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="pushes")
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, related_name="pushes")
    failures = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["notification", "subscription"], name="pushed_once")
        ]

    def __str__(self) -> str:
        return f"push {self.pk}"
