"""From results to tallies, and from tallies to each entry's figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations

from django.db.models import F

from games.bots import helper
from games.bots.roster import VERSIONS
from games.engine.chance import SYSTEM_RANDOM
from games.live.anchors import anchors
from games.models import LadderEntry, LadderTally
from games.ratings.matching import ladder_rivals
from games.ratings.skill import NEWCOMER, anchored

# Its play never changes, so it holds the scale still.
YARDSTICK = "baseline"
RANKED_AFTER = 20
_MOST_LISTED = 200
_REFITS_A_TURN = 20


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


def rivals_for(entry: LadderEntry, sites_own: Mapping[str, LadderEntry]) -> list[str]:
    strengths = {bot: mu for bot, mu in anchors().items() if bot in sites_own}
    points = anchored(strengths.pop(entry.bot, entry.mu)).points
    return ladder_rivals(points, strengths, SYSTEM_RANDOM)


def refit_those_by_order() -> None:
    """The tallies name each game's loser, so an upgraded site's ladder loses no game."""
    waiting = list(LadderEntry.objects.filter(is_by_order=True).order_by("id"))
    if any(entry.bot for entry in waiting):
        rate()
    for entry in [entry for entry in waiting if entry.account_id][:_REFITS_A_TURN]:
        rate(entry)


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
    games, losses = Counter[int](), Counter[int]()
    together, lost_with = Counter[tuple[int, ...]](), Counter[tuple[int, int]]()
    for order, times in orders.items():
        games.update(dict.fromkeys(order, times))
        losses[order[-1]] += times
        together.update(dict.fromkeys(permutations(order, 2), times))
        lost_with.update({(order[-1], other): times for other in order[:-1]})
    rated = [entry for entry in ([challenger] if challenger else sites_own) if entry.pk in games]
    for entry in rated:
        entry.mu, entry.margin = fitted.get(entry.pk, (NEWCOMER.mu, 0))
        entry.games, entry.losses, entry.is_by_order = games[entry.pk], losses[entry.pk], False
        entry.meetings = {
            other: [met, lost_with[entry.pk, other], lost_with[other, entry.pk]]
            for other in games
            if (met := together[entry.pk, other])
        }
    figures = ["mu", "margin", "games", "losses", "meetings", "is_by_order"]
    LadderEntry.objects.bulk_update(rated, figures)
