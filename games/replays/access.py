from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.models import Audience, DailyEntry, Game, Player
from games.rooms.keepers import keeper_of


def finished_games() -> QuerySet[Game]:
    """A deal that is still being played, here or at another table, has no replay for anyone."""
    return Game.objects.filter(finished_at__isnull=False, is_sealed=False)


def seat_of(game: Game, viewer: User | None) -> int | None:
    return next((p.seat for p in game.players.all() if viewer and p.user_id == viewer.pk), None)


def would_spoil(game: Game, viewer: User | None) -> bool:
    """Whether it is a hand of a day that they have yet to finish. Staff play the daily deal too."""
    hand = game.daily_hand
    return hand is not None and not DailyEntry.objects.finished_by(viewer).filter(day=hand.day)


def may_watch(game: Game, viewer: User | None) -> bool:
    if would_spoil(game, viewer):
        return False
    if game.audience != Audience.PLAYERS or seat_of(game, viewer) is not None:
        return True
    if viewer is None:
        return False
    if viewer.moderates and game.reports.exists():
        return True
    return game.room is not None and keeper_of(game.room).vouches_for(game, viewer)


def is_uploader(game: Game, viewer: User | None) -> bool:
    return game.uploader_id is not None and viewer is not None and game.uploader_id == viewer.pk


def reportable(game: Game, viewer: User) -> dict[str, User]:
    """Who answers for what a replay shows, by seat: its players, or else its uploader."""
    people = {str(p.seat): p.user for p in game.players.all() if p.user}
    if game.uploader:
        people = {"": game.uploader}
    return {seat: user for seat, user in people.items() if user.is_active and user != viewer}


def set_shared(game: Game, viewer: User | None, *, shared: bool) -> None:
    if game.audience == Audience.EVERYONE or seat_of(game, viewer) is None:
        raise RefusedError(_("Only the players of a private game choose whether it is shared."))
    game.audience = Audience.LINK if shared else Audience.PLAYERS
    game.save(update_fields=["audience"])


def listed_seats(owner: User, viewer: User | None) -> QuerySet[Player]:
    """The finished games of `owner` that `viewer` may be told of. A shared link lists nothing."""
    seats = owner.seats.filter(place__isnull=False)
    return seats if viewer == owner else seats.filter(listed_for(viewer.pk if viewer else None))


def listed_for(viewer_id: int | None) -> Q:
    """Of someone else's seat."""
    public = Q(game__audience=Audience.EVERYONE, game__is_sealed=False)
    if viewer_id is None:
        return public
    return public | Q(Exists(Player.objects.filter(game=OuterRef("game"), user=viewer_id)))
