"""An account's bot on the ladder. It plays live games against three of the site's own near it.

Every game has a fresh deal: a program would remember one that came round again.
"""

from django.db import transaction
from django.utils import timezone

from accounts.bots import in_good_standing
from games.engine import TakeCards
from games.ladder import standings
from games.live import overdue
from games.live.play import games_may_start
from games.models import Career, Challenge, ChatMode, Game, LadderEntry, Room
from games.ratings.matching import TABLE_SIZE
from games.rooms import hosting, membership, opening

GAMES_A_VERSION = 500
KEPT_REPLAYS = 10
_AT_ONCE = 4


def start_one(sites_own: dict[str, LadderEntry]) -> bool:
    """For the connected bot that has played least, if any wants a game."""
    playing = list(Challenge.objects.values_list("challenger__account", flat=True))
    if len(playing) >= _AT_ONCE or not games_may_start():
        return False
    waiting = [
        LadderEntry.objects.get_or_create(account=bot, version=bot.version)[0]
        for bot in in_good_standing().connected().filter(in_ladder=True)
        if bot.pk not in playing
    ]
    entry = min(waiting, key=lambda entry: entry.games, default=None)
    if entry is None or entry.games >= GAMES_A_VERSION:
        return False
    assert entry.account is not None
    rivals = standings.rivals_for(entry, sites_own)
    room = Room(name="Ladder", kind_name="ladder", take_cards=TakeCards.OFF, chat=ChatMode.OFF)
    room.has_default_name = True
    with opening.new_table(room) as table:
        for seat in range(TABLE_SIZE):
            if seat == entry.games % TABLE_SIZE:
                membership.add_remote_bot(table, entry.account.user)
            else:
                membership.add_bot(table, rival := rivals.pop(), rival)
        hosting.deal_next_game(table)
        assert table.deal is not None
        Challenge.objects.create(game=table.deal.game, challenger=entry)
    return True


def attend(sites_own: dict[str, LadderEntry]) -> None:
    """Count the games that have ended, and move on any whose nudge was lost."""
    for challenge in Challenge.objects.select_related("game", "challenger"):
        game, entry = challenge.game, challenge.challenger
        if not game.finished_at:
            overdue.make_ladder_moves(game.pk)
            continue
        with transaction.atomic():
            if not Challenge.objects.filter(pk=game.pk).delete()[0]:
                continue
            Room.objects.filter(pk=game.room_id or 0).update(closed_at=timezone.now())
            order = game.players.order_by("place")
            # The site may have moved, in mid-game, to a machine that cannot run one of its bots.
            has_lost_a_bot = any(p.bot and p.bot not in sites_own for p in order)
            # It would be a result against a weaker bot than the one that is named.
            had_a_fallback = any(p.bot and p.cards_by_a_bot for p in order)
            if entry is None or game.is_aborted or has_lost_a_bot or had_a_fallback:
                _discard(game)
                continue
            standings.count_result([sites_own[p.bot] if p.bot else entry for p in order])
            entry.samples.add(game)
        standings.rate(entry)
        for old in entry.samples.order_by("-id")[KEPT_REPLAYS:]:
            _discard(old)


def _discard(game: Game) -> None:
    if not game.reports.exists():
        with transaction.atomic():
            room = game.room
            Career.forget(Game.objects.filter(pk=game.pk))
            game.delete()
            if room:
                room.delete()
