"""The tables of a run on bad lines, and its audit, inside the site's database: see `Site.call`."""

from django.db import transaction

from games.models import Cause, ChatMessage, Game, Room, StoredMove
from games.rooms import hosting, membership, opening
from tests.support import staging

PEOPLE = 3


@transaction.atomic
def open_tables(count):
    """The shortest timer, the shortest reserve, and no bot to stand in."""
    people, tables = iter(staging.sign_in_many(PEOPLE * count)), {}
    for _ in range(count):
        room = Room(name="Phones", turn_seconds=15, reserve_seconds=30, take_cards="off")
        seated = [next(people) for _ in range(PEOPLE)]
        with opening.new_table(room) as table:
            for user, _session in seated:
                membership.add_person(table, user)
            membership.add_bot(table, "steady")
        tables[room.code] = [(user.name, session) for user, session in seated]
    return tables


def deal_again(codes, games):
    """Returns how many have been played."""
    theirs = Game.objects.filter(room__code__in=codes)
    for room in Room.objects.filter(code__in=codes):
        if theirs.count() < games and not room.games.filter(finished_at=None).exists():
            hosting.start_game(room.pk, room.members.get(is_host=True).user_id)
    return theirs.exclude(finished_at=None).count()


def audit(codes, taps, remarks):
    """A tap has a game's key, the number of the move that it answered, a name and a card."""
    moves = StoredMove.objects.filter(game__room__code__in=codes)
    players = Game.objects.filter(room__code__in=codes).values_list(
        "key", "players__seat", "players__name", "players__bot"
    )
    people = {(key, seat): name for key, seat, name, bot in players if not bot}
    chosen = moves.filter(cause=Cause.CHOICE, action="play")
    played = {
        (key, seq - 1, people[key, seat], card)
        for key, seq, seat, card in chosen.values_list("game__key", "seq", "seat", "cards")
        if (key, seat) in people
    }
    tapped = set(map(tuple, taps))
    said = ChatMessage.objects.filter(room__code__in=codes).values_list("text", flat=True)
    put_out = moves.exclude(cause__in=(Cause.CHOICE, Cause.CHANCE)).select_related("game")
    return [
        *(f"game {move.game}: seat {move.seat} was moved for ({move.cause})" for move in put_out),
        *(f"this tap was lost: {tap}" for tap in tapped - played),
        *(f"this card was played with no tap of its own: {move}" for move in played - tapped),
        *["the chat is not what was sent"] * (sorted(said) != sorted(remarks)),
    ]
