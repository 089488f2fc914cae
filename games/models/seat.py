"""The two ways in which a guest's seat reaches another browser."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.room import Member, Room

LINK_MINUTES = 10
CLAIM_MINUTES = 2


class SeatLink(models.Model):
    """A member's latest personal link. Only its digest is kept."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"link of member {self.member_id}"

    @property
    def has_expired(self) -> bool:
        return timezone.now() > self.made_at + timedelta(minutes=LINK_MINUTES)


class ClaimOutcome(models.TextChoices):
    GRANTED = "granted"
    REFUSED = "refused"
    UNANSWERED = "unanswered"
    WITHDRAWN = "withdrawn"
    OWNER_BACK = "owner_back"
    # There is a new deal, or the seat or the room is no longer one that the claimant may have.
    OVERTAKEN = "overtaken"


class SeatClaim(models.Model):
    """Someone's “That's me”, about an offline guest's seat. It is open until it has an outcome."""

    seat = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    claimant = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The room's latest game when it was made.
    game_key = models.CharField(max_length=12, blank=True)
    # Ids of members.
    asked = models.JSONField(default=list)
    agreed = models.JSONField(default=list)
    made_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=ClaimOutcome, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["seat"], condition=models.Q(outcome=""), name="one_open_claim_a_seat"
            )
        ]

    def __str__(self) -> str:
        return f"claim on member {self.seat_id}"

    @property
    def has_expired(self) -> bool:
        return timezone.now() > self.made_at + timedelta(minutes=CLAIM_MINUTES)

    def awaited_among(self, players: Iterable[Member]) -> list[Member]:
        """To go offline once asked is not to agree, and whoever comes back is asked too."""
        return [
            player
            for player in players
            if (player.online or player.pk in self.asked)
            and player.pk not in (self.seat_id, *self.agreed)
            and player.user_id != self.claimant_id
        ]


def open_claim_among(members: Iterable[Member]) -> SeatClaim | None:
    """A room has one at most, and there is no query unless it does."""
    seat = next((member for member in members if member.is_claimed), None)
    return seat.claims.filter(outcome="").first() if seat else None


def claimable_among(players: Iterable[Member], room: Room) -> list[Member]:
    return [p for p in players if takes_claims(room) and p.is_guest and not p.online]


def takes_claims(room: Room) -> bool:
    """Only where the players can be expected to know one another."""
    return room.kind.is_hosted and not (room.kind.has_keeper or room.is_public or room.parent_id)


def may_vouch(room: Room, member: Member) -> bool:
    """For who someone is. Whoever comes first hosts a kept room, and that could be the asker."""
    return member.is_cohost if room.is_kept else member.is_host
