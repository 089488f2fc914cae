import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Action, Card, Move
from games.engine.record import Record, record_from_json, record_to_json
from games.engine.snapshot import state_to_json
from games.models.controller import Controller
from games.models.daily import DailyEntry, DailyHand
from games.models.room import Member, Room
from games.models.rules import Customs
from games.models.table_row import TableRow


def new_game_key() -> str:
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(12))


def unnamed(seat: int) -> str:
    return _("Player %(number)d") % {"number": seat + 1}


class Audience(models.TextChoices):
    """Who may open a finished game's replay."""

    PLAYERS = "players"
    LINK = "link"
    EVERYONE = "everyone"


class Game(Customs, TableRow):
    """One deal. `setup` and `snapshot` hold every hand: show neither before the game is over."""

    key = models.CharField(max_length=12, unique=True, default=new_game_key, editable=False)
    # An uploaded record has an uploader and no room. A sample from the ladder may have neither.
    room = models.ForeignKey(Room, models.PROTECT, null=True, related_name="games")
    uploader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="uploads"
    )
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PLAYERS)
    is_ranked = models.BooleanField(default=False)
    # True from a ranked game's deal until its ledger rows are written.
    awaits_rating = models.BooleanField(default=False)
    # Dealt while ratings followed the finishing order, and so rated that way whenever it ended.
    is_rated_by_order = models.BooleanField(default=False)
    # Begun from a set position: a lesson, a daily hand or a replay. It counts in no statistics.
    is_practice = models.BooleanField(default=False)
    # Played on a device, so the site saw neither the deal nor the bots. It has no room.
    is_offline = models.BooleanField(default=False)
    # There is no replay yet, even once it is over: other tables are playing the same deal, or its
    # player has more of the day's hands to play.
    is_sealed = models.BooleanField(default=False)
    # Its bots and draws follow from this hand's seed. Only those who finished that day may see it.
    daily_hand = models.ForeignKey(DailyHand, models.PROTECT, null=True, related_name="games")
    daily_entry = models.ForeignKey(DailyEntry, models.SET_NULL, null=True, related_name="games")
    # Stopped before its end. It has a `finished_at` and no result.
    is_aborted = models.BooleanField(default=False)
    dealer = models.PositiveSmallIntegerField(null=True)
    show_counts = models.BooleanField()
    # A record with no moves.
    setup = models.JSONField(editable=False)
    # The state after move number `seq`.
    snapshot = models.JSONField(editable=False)
    seq = models.PositiveIntegerField(default=0)
    # Until it ends: see `games.live.result_counts`.
    counts = models.JSONField(null=True, editable=False)
    # [taker, giver] for each press of Take Cards during the trick.
    queued_takes = models.JSONField(default=list)
    # When the deal or the finished trick has been on show long enough.
    resumes_at = models.DateTimeField(default=timezone.now)
    # When the person to move runs out of time, their reserve included.
    deadline = models.DateTimeField(null=True)
    # When the server is to make a move: a bot's, or a draw.
    wake_at = models.DateTimeField(null=True)
    # With no timer: when the person to move was nudged, if they have been on this turn.
    nudged_at = models.DateTimeField(null=True)
    # While it is paused, `time_left` takes the place of the deadline.
    paused_at = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True)
    # Otherwise a pause is a moderator's, which the host cannot end.
    is_paused_by_host = models.BooleanField(default=False)
    pause_asked_by = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    # What any move may change.
    MOVING = (
        "snapshot",
        "seq",
        "counts",
        "queued_takes",
        "resumes_at",
        "deadline",
        "wake_at",
        "nudged_at",
        "finished_at",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(finished_at=None), name="one_live_game_a_room"
            )
        ]
        indexes = [
            models.Index(fields=[name], condition=models.Q((f"{name}__isnull", False)), name=name)
            for name in ("deadline", "wake_at", "paused_at")
        ] + [
            models.Index(fields=["room", "-id"], name="latest_game"),
            models.Index(fields=["room", "finished_at"], name="games_of_an_evening"),
            models.Index(fields=["id"], condition=models.Q(awaits_rating=True), name="unrated"),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.key])

    @classmethod
    def create_from(
        cls, record: Record, causes: Mapping[int, "Cause"] | None = None, **fields: object
    ) -> "Game":
        """A game that stands where `record` stops, with the record's moves copied into it.

        `causes` says, by their numbers, why any of those moves were made.
        """
        game = cls.objects.create(
            setup=record_to_json(Record(record.setup)),
            snapshot=state_to_json(record.last_state()),
            seq=len(record.moves),
            **fields,
        )
        StoredMove.objects.bulk_create(
            StoredMove.of(game, seq, move, (causes or {}).get(seq, Cause.COPIED))
            for seq, move in enumerate(record.moves, 1)
        )
        return game

    def record(self) -> Record:
        moves = tuple(row.move for row in self.moves.filter(seq__lte=self.seq))
        return replace(record_from_json(self.setup), moves=moves)


class Player(TableRow):
    """Who sat in one seat of one game, and how they finished."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=40, blank=True)
    is_remote = models.BooleanField(default=False)
    # Emptied when the account is deleted. An upload may never have had one.
    name = models.CharField(max_length=30, blank=True)
    # Has left or been removed, and drops as soon as it is their turn.
    leaving = models.BooleanField(default=False)
    # A bot plays this person's seat until they take it back.
    has_stand_in = models.BooleanField(default=False)
    reserve_used = models.DurationField(default=timedelta)
    # Their table has yet to load, so they have been sent no card and their clock has not started.
    is_on_the_way = models.BooleanField(default=False)
    # It never did, and the game was called off.
    is_no_show = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)
    is_bhaabi = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)
    tochoos_given = models.PositiveIntegerField(default=0)
    tochoos_taken = models.PositiveIntegerField(default=0)
    # In a bot's own seat, those that `steady` played because its search was late or failed.
    cards_by_a_bot = models.PositiveIntegerField(default=0)
    # A rated bot's strength when this game was played, so that later anchors rewrite no history.
    # It is lowered, as the game is rated, if `steady` made some of its choices.
    anchor = models.FloatField(null=True)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
        ]
        indexes = [models.Index(fields=["user", "game"], name="games_of_a_user")]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        if self.name:
            return self.name
        return unnamed(self.seat) if self.game.uploader_id else _("Deleted player")

    @property
    def is_bot(self) -> bool:
        return bool(self.bot) or self.is_remote

    @property
    def controller(self) -> Controller:
        if self.leaving:
            return Controller.NOBODY
        if self.bot:
            return Controller.SITE_BOT
        if self.has_stand_in:
            return Controller.STAND_IN
        return Controller.OUTSIDE_BOT if self.is_remote else Controller.PERSON

    @property
    def lost(self) -> bool:
        return self.is_bhaabi or self.dropped


class Cause(models.TextChoices):
    CHOICE = "choice"
    CHANCE = "chance"
    TIMEOUT = "timeout"
    # Each move that a bot makes for a seat that has a stand-in.
    STAND_IN = "stand_in"
    # Made by `steady` for a bot whose search was late or failed.
    FALLBACK = "fallback"
    # The same, but to finish a game at once, when nobody wants to watch its bots.
    HURRIED = "hurried"
    LEAVING = "leaving"
    COPIED = "copied"

    @property
    def is_a_bots(self) -> bool:
        """Whether a card played for this cause was a bot's choice, in a person's seat."""
        return self in (Cause.TIMEOUT, Cause.STAND_IN)


class StoredMove(models.Model):
    """Append-only. With the game's set-up, these rows are the game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=10)
    cards = models.CharField(max_length=160, blank=True)
    cause = models.CharField(max_length=10, choices=Cause)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seq"]
        verbose_name = "move"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"move {self.seq}"

    @classmethod
    def of(cls, game: Game, seq: int, move: Move, cause: Cause) -> "StoredMove":
        cards = " ".join(move.cards)
        return cls(game=game, seq=seq, seat=move.seat, action=move.action, cards=cards, cause=cause)

    @property
    def move(self) -> Move:
        return Move(self.seat, Action(self.action), tuple(map(Card, self.cards.split())))
