"""The site's strongest bot has one try at each hand, in the player's seat."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.posing import BOT_NAMES
from games.bots import DEFAULT_BOT, helper
from games.bots.daily import opponent
from games.bots.daily.replies import PLAYERS, SEAT
from games.bots.roster import CAN_SEARCH
from games.engine import Action
from games.engine.record import Record, record_from_json
from games.live.results import note_places
from games.models import Audience, Cause, DailyEntry, DailyHand, Game, Player
from games.news.subjects import changed

BOT = "expert" if CAN_SEARCH else DEFAULT_BOT


def play_those_wanted() -> None:
    """Only on days that someone has begun, so it is ready by the time that they finish."""
    is_begun = Exists(DailyEntry.objects.filter(day=OuterRef("day")))
    while hand := DailyHand.objects.filter(is_begun, bots_game=None).order_by("-day").first():
        record = helper.PATIENT.call(
            "games.bots.daily.replies:played_by",
            *(BOT, record_from_json(hand.setup).setup, hand.seed),
            wait=helper.LONGEST_START,
            limit=300,
        )
        store(hand, BOT, record)


@transaction.atomic
def store(hand: DailyHand, bot: str, record: Record) -> None:
    if DailyHand.objects.select_for_update().get(pk=hand.pk).bots_game_id:
        return
    causes = {
        number: Cause.CHANCE if move.action is Action.DRAW else Cause.CHOICE
        for number, move in enumerate(record.moves, start=1)
    }
    hand.bots_game = game = Game.create_from(
        record,
        causes,
        daily_hand=hand,
        audience=Audience.LINK,
        is_practice=True,
        dealer=PLAYERS - 1,
        show_counts=True,
        finished_at=timezone.now(),
    )
    names = iter(BOT_NAMES)
    players = [
        Player(game=game, seat=seat, bot=bot, name=bot.title())
        if seat == SEAT
        else Player(game=game, seat=seat, bot=opponent.NAME, name=next(names))
        for seat in range(PLAYERS)
    ]
    steps = list(record.steps())
    outcome = steps[-1][0].outcome
    assert outcome is not None
    note_places(players, outcome, (event for _state, events in steps for event in events))
    Player.objects.bulk_create(players)
    hand.save(update_fields=["bots_game"])
    changed("daily")
