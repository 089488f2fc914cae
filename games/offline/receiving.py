"""Adds a game that was played offline to its player's history, once."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.posing import BOT_NAMES
from games.engine import Action
from games.errors import ForbiddenError
from games.live.results import note_places
from games.models import Arrival, Cause, Game, Player
from games.offline import saved_form
from games.offline.saved_form import SEAT, Played, UnfitError

NEW_GAMES = throttle.Limit("offline-games", times=200, seconds=3600)
MOST_GAMES = 20_000

_CAUSES = {Action.DRAW: Cause.CHANCE, Action.DROP: Cause.LEAVING}


def receive(row: dict[str, Any], player: User) -> Game | None:
    """None if it came before and is not theirs now: it was deleted, or somebody else claimed it."""
    by_a_visitor = player.is_guest and row.get("by_a_visitor") is True
    if not Arrival.objects.filter(pk=row["id"]).exists():
        throttle.spend(NEW_GAMES, player.pk)
        if player.seats.filter(game__is_offline=True).count() >= MOST_GAMES:
            wording = _("The site keeps at most %(limit)d offline games for one person.")
            raise UnfitError(wording % {"limit": MOST_GAMES})
        _store_once(row["id"], saved_form.read(row), player, by_a_visitor=by_a_visitor)
    _claim(row["id"], player, by_a_visitor=by_a_visitor)
    return Game.objects.filter(arrival=row["id"], players__user=player).first()


def _store_once(game_id: str, played: Played, player: User, *, by_a_visitor: bool) -> None:
    try:
        with transaction.atomic():
            _check_still_here(player)
            arrival = Arrival.objects.create(id=game_id, by_a_visitor=by_a_visitor)
            arrival.game = _stored(played, player)
            arrival.save(update_fields=["game"])
    except IntegrityError:
        if not Arrival.objects.filter(pk=game_id).exists():
            raise


def _check_still_here(player: User) -> None:
    """Deleting or merging them takes the same lock, and so misses no game."""
    if (
        not User.objects.select_for_update(no_key=True)
        .filter(pk=player.pk, is_active=True)
        .exists()
    ):
        raise not_theirs()


def not_theirs() -> ForbiddenError:
    return ForbiddenError(_("Someone else played this. It waits until they sign in."))


def _stored(played: Played, player: User) -> Game:
    record, outcome = played.record, played.record.last_state().outcome
    assert outcome is not None
    causes = {n: _CAUSES.get(move.action, Cause.CHOICE) for n, move in enumerate(record.moves, 1)}
    game = Game.create_from(record, causes, is_offline=True, show_counts=True, **played.fields)
    bots = zip(range(SEAT + 1, len(record.setup.hands)), BOT_NAMES, strict=False)
    players = [
        Player(game=game, seat=SEAT, user=player, name=player.name),
        *(Player(game=game, seat=seat, bot=played.level, name=name) for seat, name in bots),
    ]
    note_places(players, outcome, record.history())
    Player.objects.bulk_create(players)
    return game


@transaction.atomic
def _claim(game_id: str, player: User, *, by_a_visitor: bool) -> None:
    """Only the device that played it knows the id of a game that is nobody's."""
    unclaimed = Arrival.objects.filter(pk=game_id).exclude(left_by="")
    if unclaimed.update(left_by="", by_a_visitor=by_a_visitor):
        _check_still_here(player)
        seat = Player.objects.filter(game__arrival=game_id, seat=SEAT)
        seat.update(user=player, name=player.name)
