"""Turns finished ranked games into rating changes, exactly once each.

Nobody can queue until their last game is rated, so each person's games are rated in the order of
their ids. That is what lets `recompute` arrive at the same numbers.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from games.live.changes import NoChangeError, changing_table
from games.models import Game, Player, Rating, RatingChange, Refund
from games.ranked.matchmaking import locked_queue
from games.ratings import skill

logger = logging.getLogger(__name__)


def rate_finished_games() -> None:
    finished = Game.objects.filter(awaits_rating=True, finished_at__isnull=False).order_by("id")
    for room_id in finished.values_list("room_id", flat=True):
        try:
            rate_game_in(room_id)
        except Exception:
            # One game that cannot be rated must not keep everyone else out of the queue.
            logger.exception("The game in room %s could not be rated", room_id)


def rate_game_in(room_id: int) -> None:
    with changing_table(room_id) as table:
        deal = table.deal
        if not (deal and deal.game.awaits_rating and deal.game.finished_at):
            raise NoChangeError
        # Locked in one order, so that games ending together cannot deadlock.
        user_ids = sorted(player.user_id for player in deal.players if player.user_id)
        locked = Rating.objects.select_for_update()
        ratings = {user_id: locked.get_or_create(pk=user_id)[0] for user_id in user_ids}
        RatingChange.objects.bulk_create(_apply(deal.players, ratings, deal.game.finished_at))
        for rating in ratings.values():
            rating.save()
        deal.game.awaits_rating = False
        deal.game.save(update_fields=["awaits_rating"])


def _apply(
    players: Iterable[Player], ratings: Mapping[int, Rating], played_at: datetime
) -> list[RatingChange]:
    """Move each person's entry in `ratings`, and return the ledger rows. Nothing is saved."""
    order = sorted(players, key=lambda player: player.place or 0)
    before = [
        ratings[player.user_id].skill if player.user_id else skill.anchored(player.anchor or 0)
        for player in order
    ]
    return [
        _move_rating(ratings[player.user_id], player, new, played_at)
        for player, new in zip(order, skill.after_game(before), strict=True)
        if player.user_id
    ]


def _move_rating(rating: Rating, player: Player, new: skill.Skill, at: datetime) -> RatingChange:
    gain = new.points - rating.points
    # A newcomer's first games move hundreds of points, and would win every month.
    if not rating.is_provisional:
        month = at.date().replace(day=1)
        if rating.month != month:
            rating.month, rating.month_gain, rating.month_games = month, 0, 0
        rating.month_gain += gain
        rating.month_games += 1
    rating.mu, rating.sigma, rating.points = new.mu, new.sigma, new.points
    rating.games += 1
    rating.last_played_at = at
    return RatingChange(
        player=player,
        user_id=rating.pk,
        mu=new.mu,
        sigma=new.sigma,
        points=new.points,
        gain=gain,
        games=rating.games,
        played_at=at,
    )


def recompute(*, repair: bool = False) -> tuple[int, set[int]]:
    """Rate every game again from nothing. Returns their number, and whose stored figures differ.

    It holds no lock while it works, so whoever is in a ranked game meanwhile is not compared.
    """
    ranked = Game.objects.filter(is_ranked=True, is_aborted=False)
    newest = ranked.aggregate(newest=Max("id", default=0))["newest"]
    unrated = list(ranked.filter(awaits_rating=True).values_list("id", flat=True))
    settled = ranked.filter(id__lte=newest).exclude(id__in=unrated)
    unsettled = Player.objects.filter(game__in=ranked.filter(Q(id__gt=newest) | Q(id__in=unrated)))

    refunds = list(Refund.objects.order_by("id"))
    refunded_meanwhile = Refund.objects.filter(id__gt=refunds[-1].pk if refunds else 0)

    ratings, changes = _from_nothing(settled, refunds)
    ours = {*map(_figures, ratings.values()), *map(_figures, changes)}
    stored = Rating.objects.filter(games__gt=0)
    theirs = {*map(_figures, stored), *map(_figures, RatingChange.objects.all())}
    differing = {user_id for user_id, _ in ours ^ theirs}
    with locked_queue():
        differing.difference_update(unsettled.values_list("user", flat=True))
        differing.difference_update(refunded_meanwhile.values_list("user", flat=True))
        if repair:
            RatingChange.objects.filter(user__in=differing).delete()
            RatingChange.objects.bulk_create(row for row in changes if row.user_id in differing)
            for user_id in differing:
                ratings.get(user_id, Rating(pk=user_id)).save()
    return settled.count(), differing


def _from_nothing(
    games: QuerySet[Game], refunds: list[Refund]
) -> tuple[dict[int, Rating], list[RatingChange]]:
    ratings: dict[int, Rating] = {}
    changes: list[RatingChange] = []
    due: dict[tuple[int, int], list[Refund]] = defaultdict(list)
    for refund in refunds:
        due[refund.user_id, refund.after_games].append(refund)
    in_order = games.order_by("id").only("finished_at").prefetch_related("players")
    for game in in_order.iterator(chunk_size=2000):
        assert game.finished_at is not None
        for player in game.players.all():
            if player.user_id:
                ratings.setdefault(player.user_id, Rating(pk=player.user_id))
        for change in _apply(game.players.all(), ratings, game.finished_at):
            changes.append(change)
            for refund in due.get((change.user_id, change.games), ()):
                refund.apply_to(ratings[change.user_id])
    return ratings, changes


def _figures(row: Rating | RatingChange) -> tuple[int, tuple[object, ...]]:
    values = [getattr(row, field.attname) for field in row._meta.fields if not field.primary_key]
    # Maths libraries on different machines may disagree in the last digit.
    return row.user_id, tuple(round(v, 9) if isinstance(v, float) else v for v in values)
