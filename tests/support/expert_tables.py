"""One person against three of `expert`, many times over, in a running site: see `Site.call`."""

from itertools import pairwise
from random import Random

from django.db import transaction

from games import engine
from games.live import play
from games.models import Game, Room, StoredMove
from games.ratings.skill import ANCHORS
from games.rooms import membership, opening
from tests.support.staging import sign_in_many


@transaction.atomic
def deal(count):
    """Every fifth game is marked as ranked, which is all that puts it first."""
    seated = []
    for number, (user, session) in enumerate(sign_in_many(count)):
        with opening.new_table(Room(name="Load", take_cards="off", turn_seconds=0)) as table:
            membership.add_person(table, user)
            for _ in range(3):
                membership.add_bot(table, "expert")
            setup = engine.deal(table.room.rules, 4, 0, Random(number))
            play.begin_game(table, table.lineup, setup, 0)
            if number % 5 == 4:
                game = table.deal.game
                Game.objects.filter(pk=game.pk).update(is_ranked=True, awaits_rating=True)
                game.players.exclude(bot="").update(anchor=ANCHORS["expert"])
            seated.append((user.name, session, table.room.code))
    return seated


def bots_moves_after(move_id):
    """Each one's cause, whether it is ranked, and the seconds since the move before."""
    rows = StoredMove.objects.filter(pk__gt=move_id).select_related("game").order_by("game", "seq")
    return [
        (move.cause, move.game.is_ranked, (move.made_at - before.made_at).total_seconds())
        for before, move in pairwise(rows)
        if before.game_id == move.game_id and move.seat != 0
    ]


def latest_move():
    return StoredMove.objects.order_by("pk").values_list("pk", flat=True).last() or 0
