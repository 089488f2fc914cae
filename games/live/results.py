"""What is written down, once, when a game ends."""

from collections import Counter

from games.engine import Happened
from games.live.table import Deal, Table
from games.models import Audience, Member, Player

_RESULT_FIELDS = ["place", "is_bhaabi", "dropped", "tochoos_given", "tochoos_taken"]


def record_result(table: Table, deal: Deal) -> None:
    outcome = deal.state.outcome
    assert outcome is not None
    if not (table.room.is_public or table.room.is_ranked):
        deal.game.audience = Audience.PLAYERS
        deal.game.save(update_fields=["audience"])
    times = Counter((event.kind, event.seat) for event in deal.game.record().history())
    present = {member.pk: member for member in table.members}
    for player in deal.players:
        seat = player.seat
        player.place = outcome.order.index(seat) + 1
        player.is_bhaabi = seat == outcome.bhaabi
        player.dropped = bool(times[Happened.DROPPED, seat])
        player.tochoos_given = times[Happened.TOCHOO, seat]
        player.tochoos_taken = times[Happened.PICKED_UP, seat]
        member_id = player.member_id or 0
        if member := present.get(member_id) or Member.objects.filter(pk=member_id).first():
            member.games_played += 1
            member.losses += player.lost
            member.save(update_fields=["games_played", "losses"])
    Player.objects.bulk_update(deal.players, _RESULT_FIELDS)
