"""Other people's bots as guests in a room."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.bots import in_good_standing
from accounts.models import BotAccount
from accounts.names import MAX_NAME_LENGTH, name_key
from games.display.rules import joined
from games.engine import OPTIONS, Rules
from games.errors import RefusedError
from games.kinds import those_that
from games.live.table import ChangingTable, LiveTable
from games.rooms import membership

MAX_ROOMS = 5


def invitable(table: LiveTable, name: str, host_id: int) -> BotAccount:
    named = in_good_standing().filter(user__username_key=name_key(name[: 2 * MAX_NAME_LENGTH]))
    bot = named.select_related("user").first()
    if bot is None:
        raise RefusedError(_("No bot account has that name."))
    if bot.owner_id != host_id and (not bot.is_open or bot.owner.blocks.filter(blocked=host_id)):
        raise RefusedError(_("Only its owner can invite that bot."))
    if not bot.is_connected:
        raise RefusedError(_("That bot is not connected. Its owner must start it first."))
    if table.find(bot.pk):
        raise RefusedError(_("That bot is already here."))
    if table.room.members.filter(user=bot.pk, barred_until__gt=timezone.now()).exists():
        raise RefusedError(_("That bot was removed from this room, and cannot come back yet."))
    rooms = bot.user.memberships.filter(left_at=None, room__closed_at=None)
    rooms = rooms.exclude(room__kind_name__in=those_that("is_unattended"))
    if rooms.count() >= MAX_ROOMS:
        raise RefusedError(
            _("That bot is in %(limit)d rooms, which is the limit.") % {"limit": MAX_ROOMS}
        )
    if unknown := _unknown_rules(bot, table.room.rules):
        advice = _("Change the rules, or ask its owner to update it.")
        raise RefusedError(f"{unknown} {advice}")
    return bot


def check_all_know_the_rules(table: LiveTable) -> None:
    """After a change of rules, and before a deal: a bot may have come back as an older program."""
    rules = table.room.rules
    seated = BotAccount.objects.filter(pk__in=[member.user_id for member in table.lineup])
    if bot := seated.filter(format__lt=rules.format).select_related("user").first():
        advice = _("Remove it from the room first, or choose other rules.")
        raise RefusedError(f"{_unknown_rules(bot, rules)} {advice}")


def _unknown_rules(bot: BotAccount, rules: Rules) -> str:
    values = map(rules.value_of, OPTIONS.values())
    if not (clauses := [_(value.clause) for value in values if value.format > bot.format]):
        return ""
    wording = _("The bot %(name)s was not written for a game in which %(rules)s.")
    return wording % {"name": bot, "rules": joined(clauses)}


def show_out_absent(table: ChangingTable) -> None:
    """Before a deal: a bot that has gone, or forfeited last time, would only hold people up."""
    guests = [member for member in table.members if member.is_remote]
    if not guests:
        return
    connected = set(in_good_standing().connected().values_list("pk", flat=True))
    forfeited = {p.member_id for p in table.deal.players if p.leaving} if table.deal else set()
    last_game_ended = table.deal and table.deal.game.finished_at
    for member in guests:
        invited_since = last_game_ended and member.seen_at > last_game_ended
        if member.user_id not in connected or (member.pk in forfeited and not invited_since):
            membership.depart(table, member)
            table.tell_everyone(gettext_noop("A bot that had stopped playing has left the room."))
