"""What has become of a claim, for the person who waits at the door. Its key is the claim's id."""

from games.models import SeatClaim
from games.news.subjects import States, Subject, Watches, people_among


def version_of(claim: SeatClaim) -> str:
    return claim.outcome or "open"


def _read(watches: Watches) -> States:
    people = people_among(watches)
    claims = SeatClaim.objects.filter(claimant__in=people.values())
    versions = {(claim.claimant_id, str(claim.pk)): version_of(claim) for claim in claims}
    return {watch: versions.get((user.pk, watch.key)) for watch, user in people.items()}


CLAIM = Subject("claim", _read, seconds=1)
