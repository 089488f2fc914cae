"""Those whom a person has played, under the names that they have today."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from accounts.queries import built_once
from games.display.levels import LEVELS
from games.profiles.totals import Totals, most_met_first


class Opponent(NamedTuple):
    """A person, or a bot of one name and level. `ahead` counts the games finished ahead of them."""

    name: str
    level: str
    is_bot: bool
    has_profile: bool
    games: int
    ahead: int

    @property
    def behind(self) -> int:
        return self.games - self.ahead


def opponents_in(totals: Totals, most: int | None = None) -> list[Opponent]:
    """The most often met first. Deleted accounts are left out."""
    met = sorted(totals.met.items(), key=most_met_first)[:most]
    ids = [int(key[1:]) for key, _counts in met if key.startswith(":")]
    names = {f":{pk}": (username, nickname) for pk, username, nickname in _named(ids)}
    found = []
    for key, (games, ahead, is_remote) in met:
        bot, _colon, name = key.partition(":")
        if bot:
            found.append(Opponent(name, str(LEVELS.get(bot, bot)), True, False, games, ahead))
        elif key in names:
            username, nickname = names[key]
            name = nickname or username
            found.append(Opponent(name, "", bool(is_remote), not nickname, games, ahead))
    return sorted(found, key=lambda each: (-each.games, bool(each.level), each.name))


@built_once
def _named(user_ids: Collection[int]) -> QuerySet[User, Any]:
    people = User.objects.filter(pk__in=user_ids, is_active=True)
    return people.values_list("pk", "username", "nickname")
