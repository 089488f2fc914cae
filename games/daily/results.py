"""What a finished entry's page shows."""

from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.daily.replies import SEAT
from games.daily import standings, strongest
from games.display.levels import LEVELS
from games.models import DailyEntry, DailyHand, Game, Player
from games.models.daily import HANDS_A_DAY


class HandResult(NamedTuple):
    number: int
    got_away: bool
    game: Game
    others_away: int
    # The strongest bot's seat, once it has played.
    bot: Player | None


def results_of(entry: DailyEntry) -> dict[str, Any]:
    field = standings.everyone_else(entry.day, entry.user)
    hands = _hands_of(entry, field)
    bots = [hand.bot for hand in hands if hand.bot]
    level = bots[0].bot if bots else strongest.BOT
    return {
        "hands": hands,
        "others": field.size,
        "against": field.against(entry.escapes),
        "spread": [(each, field.with_escapes(each)) for each in range(HANDS_A_DAY, -1, -1)],
        "bot_name": LEVELS.get(level, level),
        "lacks_expert": level != "expert",
        "bot_is_ready": len(bots) == HANDS_A_DAY,
        "bot_escapes": sum(not bot.lost for bot in bots),
        "own_rooms": standings.among_own_rooms(entry.day, entry.user),
        "board": standings.board(entry.day, entry.user),
        "most_listed": standings.MOST_LISTED,
    }


def _hands_of(entry: DailyEntry, field: standings.Field) -> list[HandResult]:
    games = entry.games.filter(is_aborted=False).only("key", "daily_entry").order_by("pk")
    tries = DailyHand.objects.filter(day=entry.day).values("bots_game")
    seats = Player.objects.filter(game__in=tries, seat=SEAT).select_related("game__daily_hand")
    bots = {seat.game.daily_hand.number: seat for seat in seats if seat.game.daily_hand}
    return [
        HandResult(number, got_away, game, field.away_in(number), bots.get(number))
        for number, (got_away, game) in enumerate(zip(entry.got_away, games, strict=True), start=1)
    ]


def lines_to_share(entry: DailyEntry, streak: int, link: str) -> str:
    """They name no card, no player and no replay."""
    marks = " ".join("✓" if got_away else "✗" for got_away in entry.got_away)
    score = {"escapes": entry.escapes, "hands": HANDS_A_DAY}
    lines = [
        _("Getaway daily deal, %(date)s") % {"date": date_format(entry.day, "j F Y")},
        f"{marks} · " + _("Got away in %(escapes)s of %(hands)s") % score,
    ]
    if streak > 1:
        wording = ngettext("%(days)s day in a row", "%(days)s days in a row", streak)
        lines.append(wording % {"days": streak})
    return "\n".join([*lines, link])
