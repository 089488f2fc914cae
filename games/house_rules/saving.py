"""A person's saved rules: kept within limits, carried into an account, exported, or erased."""

from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.queries import built_once
from games.errors import RefusedError
from games.models import BotTable, SavedRules
from games.models.rules import RULE_FIELDS, rule_values
from games.models.saved_rules import MAX_NAME_LENGTH

MAX_SETS = 10


def with_key(key: str) -> SavedRules | None:
    return SavedRules.objects.filter(key=key.lower()).first() if key.isalnum() else None


@built_once
def _owned_by(user_id: int) -> QuerySet[SavedRules]:
    return SavedRules.objects.filter(owner=user_id)


def sets_of(person: User | None) -> list[SavedRules]:
    return _owned_by(person.pk) if person and person.pk else []


def default_of(person: User | None, sets: list[SavedRules] | None = None) -> SavedRules | None:
    """Give their `sets`, if they have been read already."""
    own = sets_of(person) if sets is None else sets
    return next((each for each in own if each.is_default), None)


def lock_sets_of(owner: User) -> None:
    """Until the transaction ends, nothing else changes them."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)


@transaction.atomic
def save(rules: SavedRules, owner: User) -> SavedRules:
    lock_sets_of(owner)
    others = SavedRules.objects.filter(owner=owner).exclude(key=rules.key)
    if rules.pk is None and others.count() >= MAX_SETS:
        wording = _("You can save at most %(limit)d sets of rules. Delete one first.")
        raise RefusedError(wording % {"limit": MAX_SETS})
    if any(other.name.casefold() == rules.name.casefold() for other in others):
        raise RefusedError(_("You already have rules of that name. Choose another."))
    if rules.is_default:
        others.update(is_default=False)
        BotTable.objects.filter(owner=owner).update(**rule_values(rules))
    rules.owner = owner
    rules.save()
    return rules


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """Every set is kept, even beyond the limit, as its link may have been shared."""
    lock_sets_of(account)
    for rules in guest.saved_rules.all():
        own = list(account.saved_rules.all())
        rules.name = _free_name(rules.name, {each.name.casefold() for each in own})
        rules.is_default &= not any(each.is_default for each in own)
        rules.owner = account
        rules.save()


def _free_name(name: str, taken: set[str]) -> str:
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(each for each in names if each.casefold() not in taken)


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    return {"saved_rules": list(user.saved_rules.values("name", "key", "is_default", *RULE_FIELDS))}


def erase(user: User, **kwargs: Any) -> None:
    user.saved_rules.all().delete()
