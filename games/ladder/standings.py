"""From results to tallies, and from tallies to each entry's figures."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from django.db.models import F

from games.bots import helper
from games.bots.roster import VERSIONS
from games.models import LadderEntry, LadderTally
from games.ratings.skill import NEWCOMER

# Its play never changes, so it holds the scale still.
YARDSTICK = "baseline"
RANKED_AFTER = 20
_MOST_LISTED = 200


def ranking() -> list[LadderEntry]:
    current = LadderEntry.objects.current().select_related("account__user", "account__owner")
    return list(current[:_MOST_LISTED])


def site_entries() -> dict[str, LadderEntry]:
    entries = {entry.bot: entry for entry in LadderEntry.objects.of_the_site()}
    for bot in VERSIONS.keys() - entries.keys():
        entries[bot], _ = LadderEntry.objects.get_or_create(bot=bot, version=VERSIONS[bot])
    return entries


def count_result(order: Sequence[LadderEntry]) -> None:
    challenger = next((entry for entry in order if entry.account_id), None)
    key = " ".join(str(entry.pk) for entry in order)
    tally, _ = LadderTally.objects.get_or_create(order=key, challenger=challenger)
    LadderTally.objects.filter(pk=tally.pk).update(games=F("games") + 1)


def rate(challenger: LadderEntry | None = None) -> None:
    """Work out the figures afresh: of an account's bot, or else of all the site's own."""
    tallies = LadderTally.objects.filter(challenger=challenger).values_list("order", "games")
    orders = Counter({tuple(map(int, order.split())): games for order, games in tallies})
    if not orders:
        return
    sites_own = list(LadderEntry.objects.filter(account=None))
    if challenger:
        fixed = {entry.pk: entry.mu for entry in sites_own}
    else:
        fixed = {entry.pk: NEWCOMER.mu for entry in sites_own if entry.bot == YARDSTICK}
    fitted = helper.PATIENT.call(
        "games.ratings.fitting:fit", orders, fixed, wait=helper.LONGEST_START, limit=120
    )
    games, losses, ahead = Counter[int](), Counter[int](), Counter[tuple[int, int]]()
    for order, times in orders.items():
        games.update(dict.fromkeys(order, times))
        losses[order[-1]] += times
        ahead.update(dict.fromkeys(combinations(order, 2), times))
    rated = [entry for entry in ([challenger] if challenger else sites_own) if entry.pk in games]
    for entry in rated:
        entry.mu, entry.margin = fitted.get(entry.pk, (NEWCOMER.mu, 0))
        entry.games, entry.losses = games[entry.pk], losses[entry.pk]
        entry.meetings = {
            other: [ahead[entry.pk, other], together]
            for other in games
            if (together := ahead[entry.pk, other] + ahead[other, entry.pk])
        }
    LadderEntry.objects.bulk_update(rated, ["mu", "margin", "games", "losses", "meetings"])
