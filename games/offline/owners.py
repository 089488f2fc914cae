"""Whose offline games are whose, as guests become accounts and accounts are deleted."""

from typing import Any

from django.utils import timezone

from accounts.devices import key_of
from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS
from games.live.redrawing import changing
from games.models import Arrival, BotTable, Career, FormerKey, Game, Player
from games.offline.saved_form import OLDEST


def description_of(player: User, table: BotTable | None = None) -> dict[str, Any]:
    """What a device keeps of its player. It takes no query."""
    return {
        "key": key_of(player),
        "name": player.name,
        "isGuest": player.is_guest,
        "preferences": {name: getattr(player, name) for name in PREFERENCE_FIELDS},
    } | ({"table": table.choices} if table else {})


def former_keys_of(player: User) -> dict[str, list[str]]:
    """Each with the ids of the games that were left to be asked about."""
    keys: dict[str, list[str]] = {row.key: [] for row in player.former_keys.all()}
    for arrival in Arrival.objects.exclude(left_by="").filter(left_by__in=keys):
        keys[arrival.left_by].append(arrival.id)
    return keys


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """Whoever signs in next on a shared phone may not be the visitor who played offline."""
    # Their rooms are locked before their row, as everywhere else.
    with changing(guest):
        _wait_for_arrivals(guest)
    key = key_of(guest)
    FormerKey.objects.update_or_create(key=key, defaults={"account": account})
    if guest.heir_id != account.pk:
        seats = Player.objects.filter(user=guest, game__arrival__by_a_visitor=True)
        Arrival.objects.filter(game__in=seats.values("game")).update(left_by=key)
        Career.forget(Game.objects.filter(players__in=seats))
        seats.update(user=None, name="")


def erase(user: User, **kwargs: Any) -> None:
    """Nobody else played in them, so nothing rests on them."""
    _wait_for_arrivals(user)
    games = Game.objects.filter(is_offline=True, pk__in=user.seats.values("game"))
    Career.forget(games)
    games.delete()
    user.former_keys.all().delete()


def delete_unclaimed() -> None:
    old = Arrival.objects.exclude(left_by="").filter(received_at__lt=timezone.now() - OLDEST)
    Game.objects.filter(arrival__in=old).delete()
    old.update(left_by="")


def _wait_for_arrivals(user: User) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()
