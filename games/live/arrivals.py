"""Players who are still on their way to a ranked game.

Nobody is sent a card before their socket has opened, so to have seen a hand is to have arrived,
and staying away is no way out of a bad one.
"""

from games.live import pacing, results
from games.live.table import ChangingTable, Deal
from games.models import Member


def note_arrival(table: ChangingTable, member: Member) -> None:
    if (deal := table.running) and (player := deal.player_of(member)) and player.is_on_the_way:
        player.is_on_the_way = False
        player.save(update_fields=["is_on_the_way"])
        if player is deal.mover:
            pacing.restart_turn(table, deal)


def call_off(table: ChangingTable, deal: Deal) -> None:
    """The seat to move has been waited for long enough."""
    deal.game.players.filter(is_on_the_way=True).update(is_no_show=True)
    table.only_moved = False
    results.stop_game(table, deal)
