"""The link by which someone makes a line their account's. It gives no role, and opens nothing."""

from datetime import timedelta
from hashlib import sha256

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import ClosedError, RefusedError
from tournaments.clubs import merging
from tournaments.clubs.membership import locked_club
from tournaments.clubs.players import holding_events, keeping_list, line_in
from tournaments.events import marks, people
from tournaments.events.lock import store
from tournaments.models import Club, ClubPlayer, MergedBy, Role

LASTS = timedelta(days=30)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _derived(line: ClubPlayer) -> str:
    """From the site's key, so organisers can see it again and the database alone does not tell."""
    assert line.claim_expires_at is not None
    made_for = f"{line.pk}:{line.claim_expires_at.timestamp()}"
    return salted_hmac("club player's claim", made_for, algorithm="sha256").hexdigest()[:32]


def secret_of(line: ClubPlayer) -> str:
    """Empty if the line has no link that works."""
    if line.claim_expires_at is None or line.claim_expires_at <= timezone.now():
        return ""
    secret = _derived(line)
    return secret if _digest(secret) == line.claim_digest else ""


def offer(club_id: int, organiser: User, line_id: int) -> str:
    """Any earlier link stops working."""
    with keeping_list(club_id, organiser) as club:
        line = line_in(club, line_id)
        if line.user_id:
            raise RefusedError(_("This line belongs to an account already."))
        line.claim_expires_at = timezone.now() + LASTS
        line.claim_digest = _digest(secret := _derived(line))
        line.save(update_fields=["claim_digest", "claim_expires_at"])
    return secret


def revoke(club_id: int, organiser: User, line_id: int) -> None:
    with keeping_list(club_id, organiser) as club:
        line = line_in(club, line_id)
        line.end_claim()
        line.save(update_fields=["claim_digest", "claim_expires_at"])


def line_for(club: Club, secret: str) -> ClubPlayer:
    live = club.players.filter(claim_digest=_digest(secret), claim_expires_at__gt=timezone.now())
    if line := live.first():
        return line
    raise ClosedError(_("This link has been used or has ended. Ask an organiser for a new one."))


def why_not_claim(line: ClubPlayer, user: User) -> str:
    """In words that name no event, which may be unlisted."""
    if line.club.role_of(user) == Role.BANNED:
        return _("You are banned from this club.")
    if marks.is_marked(user):
        return _("You cannot claim results while you are marked as a cheat.")
    own = line.club.players.filter(user=user).first()
    if own and merging.event_of_both(line, own):
        wording = _(
            "Your account and %(name)s both played in one event, so they cannot be one person. "
            "Ask an organiser."
        )
        return wording % {"name": line.name}
    return ""


def claim(club_id: int, user: User, secret: str) -> ClubPlayer:
    """No entry becomes the account's own, as that would open an unlisted event's replays."""
    with locked_club(club_id) as club:
        ids = [
            line_for(club, secret).pk,
            *club.players.filter(user=user).values_list("pk", flat=True),
        ]
        with holding_events(club, *ids) as events:
            # Read again, as the line may have changed until its events were locked.
            line = line_for(club, secret)
            if refusal := why_not_claim(line, user):
                raise RefusedError(refusal)
            if own := club.players.filter(user=user).first():
                merging.join(events, line, own, user, MergedBy.CLAIM)
                return own
            people.give_to_account(line, user, MergedBy.CLAIM)
            for event_id in line.entries.values_list("event", flat=True):
                store(events[event_id])
    return line
