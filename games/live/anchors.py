"""The ratings at which the site's bots sit in ranked games."""

from games.models import LadderEntry
from games.ratings.skill import ANCHORS

# Until this site's ladder knows a bot to within so many points, the figure shipped with it stands.
TRUSTED_WITHIN = 25


def anchors() -> dict[str, float]:
    return ANCHORS | {
        entry.bot: entry.mu
        for entry in LadderEntry.objects.of_the_site().filter(is_by_order=False)
        if entry.margin_points is not None and entry.margin_points <= TRUSTED_WITHIN
    }
