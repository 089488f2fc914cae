import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.queries import built_once, first
from games.models import Room
from games.models.game import new_game_key

MAX_TEXT_LENGTH = 1000


def new_invitation() -> str:
    return secrets.token_urlsafe(15)


class Joining(models.TextChoices):
    OPEN = "open", _("Anyone may join")
    REQUEST = "request", _("By request")
    INVITATION = "invitation", _("By invitation link")


class Role(models.TextChoices):
    OWNER = "owner", _("owner")
    ORGANISER = "organiser", _("organiser")
    MEMBER = "member", _("member")
    ASKING = "asking", _("asking to join")
    BANNED = "banned", _("banned")


ORGANISING = (Role.OWNER, Role.ORGANISER)
BELONGING = (*ORGANISING, Role.MEMBER)


class Club(models.Model):
    """Its row is the lock for changes to its membership."""

    key = models.CharField(max_length=12, unique=True, default=new_game_key, editable=False)
    name = models.CharField(_("Club name"), max_length=60)
    about = models.TextField(_("About the club"), max_length=MAX_TEXT_LENGTH, blank=True)
    joining = models.CharField(_("Joining"), max_length=10, choices=Joining, default=Joining.OPEN)
    invitation = models.CharField(
        max_length=20, unique=True, default=new_invitation, editable=False
    )
    # When it last stopped being joined by link alone.
    listed_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])

    @property
    def is_unlisted(self) -> bool:
        return self.joining == Joining.INVITATION

    def role_of(self, user: User | None) -> str:
        """Empty for a stranger."""
        if user is None:
            return ""
        return first(_role_in(self.pk, user.pk)) or ""


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_roles")
    role = models.CharField(max_length=10, choices=Role)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_role_a_club"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner_a_club"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="announcements"
    )
    text = models.TextField(_("Announcement"), max_length=MAX_TEXT_LENGTH)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class ClubRoom(models.Model):
    """Marks a room as one that only the club's members may enter."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rooms")
    room = models.OneToOneField(Room, models.CASCADE, related_name="club_room")

    def __str__(self) -> str:
        return str(self.room)


@built_once
def _role_in(club_id: int, user_id: int) -> models.QuerySet[Membership, str]:
    return Membership.objects.filter(club=club_id, user=user_id).values_list("role", flat=True)
