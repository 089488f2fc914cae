"""The public ranking of bots."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.bots import in_good_standing
from accounts.models import User
from accounts.players import current_player
from games.display.levels import DESCRIPTIONS
from games.ladder import rounds, standings
from games.models import LadderEntry
from games.pages import indexing


@require_safe
@indexing.public(
    gettext_lazy("Computer players of Getaway, rated by their games against each other.")
)
def ladder(request: HttpRequest) -> HttpResponse:
    entries = standings.ranking()
    sites_own = [entry for entry in entries if entry.bot]
    context = {
        "ranked": [entry for entry in entries if entry.games >= standings.RANKED_AFTER],
        "newcomers": [entry for entry in entries if entry.games < standings.RANKED_AFTER],
        "ranked_after": standings.RANKED_AFTER,
        "is_off": not settings.LADDER_CPU_PERCENT,
        "is_settled": sites_own and all(map(rounds.is_settled, sites_own)),
        **(current_player(request) or User()).words._asdict(),
    }
    return render(request, "bots/ladder.html", context)


@require_safe
def entry_page(request: HttpRequest, entry_id: int) -> HttpResponse:
    entries = LadderEntry.objects.select_related("account__user", "account__owner")
    shown = entries.filter(account=None) | entries.filter(account__in=in_good_standing())
    entry = get_object_or_404(shown, pk=entry_id)
    met = entries.filter(pk__in=() if entry.is_by_order else entry.meetings)
    versions = entries.filter(bot=entry.bot, account=entry.account).exclude(pk=entry.pk)
    context = {
        "entry": entry,
        "description": DESCRIPTIONS.get(entry.bot),
        "meetings": [(other, *entry.meetings[str(other.pk)]) for other in met],
        "samples": entry.samples.prefetch_related("players").order_by("-id"),
        "versions": versions.order_by("-id")[:20],
        **(current_player(request) or User()).words._asdict(),
    }
    return render(request, "bots/entry.html", context)
