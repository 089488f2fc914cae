"""Turns finished ranked games into rating changes, exactly once each.

Nobody can queue until their last game is rated, so each person's games are rated in the order of
their ids. That is what lets `recompute` arrive at the same numbers.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from games.engine.record import record_from_json
from games.live.changes import NoChangeError, changing_table
from games.live.holdups import unless_stuck
from games.models import Game, Player, Rating, RatingChange, Refund
from games.ranked import fallbacks
from games.ranked.matchmaking import locked_queue
from games.ratings import by_order, luck, who_lost
from games.ratings.skill import Skill, anchored
from games.ratings.who_lost import Fate, Seat

logger = logging.getLogger(__name__)


def rate_finished_games() -> None:
    finished = Game.objects.filter(awaits_rating=True, finished_at__isnull=False).order_by("id")
    for room_id in finished.values_list("room_id", flat=True):
        try:
            with unless_stuck():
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
        fallbacks.settle_anchors(deal.game, deal.players)
        RatingChange.objects.bulk_create(_apply(deal.game, deal.players, ratings))
        for rating in ratings.values():
            rating.save()
        deal.game.awaits_rating = False
        deal.game.save(update_fields=["awaits_rating"])


def _apply(
    game: Game, players: Iterable[Player], ratings: Mapping[int, Rating]
) -> list[RatingChange]:
    """Move each person's entry in `ratings`, and return the ledger rows. Nothing is saved."""
    assert game.finished_at is not None
    order = sorted(players, key=lambda player: player.place or 0)
    if game.is_rated_by_order:
        after = _by_finishing_order(order, ratings)
    else:
        after = _by_who_lost(game, order, ratings, game.finished_at)
    return [
        _move_rating(ratings[player.user_id], player, new, game.finished_at, game.is_rated_by_order)
        for player, new in zip(order, after, strict=True)
        if player.user_id
    ]


def _by_who_lost(
    game: Game, players: Sequence[Player], ratings: Mapping[int, Rating], at: datetime
) -> list[Skill]:
    lucks = luck.of_deal(record_from_json(game.setup).setup)
    seats = [
        Seat(
            ratings[player.user_id].skill_at(at) if player.user_id else _anchor(player),
            Fate.DROPPED if player.dropped else Fate.BHAABI if player.is_bhaabi else Fate.GOT_AWAY,
            lucks[player.seat],
        )
        for player in players
    ]
    return who_lost.after_game(seats)


def _by_finishing_order(order: Sequence[Player], ratings: Mapping[int, Rating]) -> list[Skill]:
    def stored(rating: Rating) -> Skill:
        return Skill(rating.mu, rating.sigma) if rating.games else by_order.FIRST_SKILL

    return by_order.after_game(
        [stored(ratings[player.user_id]) if player.user_id else _anchor(player) for player in order]
    )


def _anchor(bot: Player) -> Skill:
    return anchored(bot.anchor or 0)


def _move_rating(
    rating: Rating, player: Player, new: Skill, at: datetime, is_by_order: bool
) -> RatingChange:
    # A provisional rating moves fast, and would win every month.
    if is_by_order:
        was_established = rating.games >= by_order.ESTABLISHED_AFTER
    else:
        was_established = not rating.skill_at(at).is_provisional
    change = RatingChange(
        player=player,
        user_id=rating.pk,
        mu=new.mu,
        sigma=new.sigma,
        points=new.points,
        gain=new.points - rating.points,
        games=rating.games + 1,
        played_at=at,
        is_by_order=is_by_order,
        counts_for_month=was_established,
    )
    if change.month:
        if rating.month != change.month:
            rating.month, rating.month_gain, rating.month_games = change.month, 0, 0
        rating.month_gain += change.gain
        rating.month_games += 1
    rating.mu, rating.sigma, rating.points = new.mu, new.sigma, new.points
    rating.games, rating.last_played_at = change.games, at
    rating.games_by_order += is_by_order
    return change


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
    in_order = games.order_by("id").only("finished_at", "setup", "is_rated_by_order")
    for game in in_order.prefetch_related("players").iterator(chunk_size=2000):
        for player in game.players.all():
            if player.user_id:
                ratings.setdefault(player.user_id, Rating(pk=player.user_id))
        for change in _apply(game, game.players.all(), ratings):
            changes.append(change)
            for refund in due.get((change.user_id, change.games), ()):
                refund.apply_to(ratings[change.user_id])
    return ratings, changes


def _figures(row: Rating | RatingChange) -> tuple[int, tuple[object, ...]]:
    values = [getattr(row, field.attname) for field in row._meta.fields if not field.primary_key]
    # Maths libraries on different machines may disagree in the last digit.
    return row.user_id, tuple(round(v, 9) if isinstance(v, float) else v for v in values)
