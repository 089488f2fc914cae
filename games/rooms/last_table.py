"""Remembers each person's last table against bots, so that one tap deals it again."""

from collections.abc import Collection
from statistics import mode
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from accounts.queries import built_once, first
from games.bots import DEFAULT_BOT
from games.bots.roster import VERSIONS
from games.engine.rules import MIN_PLAYERS
from games.house_rules import saving
from games.live.table import LiveTable
from games.models import BotTable, Room, SavedRules
from games.models.rules import RULE_FIELDS, rule_values


@built_once
def _owned_by(user_id: int) -> QuerySet[BotTable]:
    return BotTable.objects.filter(owner=user_id)


def of(person: User | None, saved: list[SavedRules] | None = None) -> BotTable:
    """Before their first game, a new room's seats and their default rules."""
    table = first(_owned_by(person.pk)) if person else None
    if table is None:
        rules = rule_values(saving.default_of(person, saved) or SavedRules())
        table = BotTable(players=Room._meta.get_field("seats").default, **rules)
    if table.level not in VERSIONS:
        table.level = DEFAULT_BOT
    return table


def remember(person: User, **choices: Any) -> None:
    whole = of(person).choices | choices
    BotTable.objects.update_or_create(owner=person, defaults=choices, create_defaults=whole)


def note_settings(table: LiveTable, changed: Collection[str]) -> None:
    if person := _alone_with_bots(table):
        seats = {"players": table.room.seats} if "seats" in changed else {}
        rules = {} if set(changed).isdisjoint(RULE_FIELDS) else rule_values(table.room)
        if seats or rules:
            remember(person, **seats, **rules)


def note_lineup(table: LiveTable) -> None:
    """Of mixed bots the commonest level is kept, and of levels as common the latest."""
    if (person := _alone_with_bots(table)) and len(table.lineup) >= MIN_PLAYERS:
        levels = [member.bot for member in reversed(table.lineup) if member.bot]
        level = {"level": mode(levels)} if levels else {}
        remember(person, players=len(table.lineup), **level, **rule_values(table.room))


def _alone_with_bots(table: LiveTable) -> User | None:
    """A table that friends have come to, or that was set by a replay, is not their own choice."""
    is_from_a_replay = table.deal is not None and table.deal.game.is_practice
    if table.room.kind.is_replaced_by_the_next and len(table.people) == 1 and not is_from_a_replay:
        return table.people[0].user
    return None


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """An account keeps its own table, as it keeps its settings."""
    if not BotTable.objects.filter(owner=account).exists():
        BotTable.objects.filter(owner=guest).update(owner=account)


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    table = BotTable.objects.filter(owner=user).first()
    return {"table_against_bots": table and table.choices}


def erase(user: User, **kwargs: Any) -> None:
    BotTable.objects.filter(owner=user).delete()
