from urllib.parse import urlsplit

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.kinds import KINDS, Kind, Publicity
from games.models import room_names
from games.models.queue import BY_EAR_SECONDS
from games.models.rules import Customs, RuleOptions
from games.models.table_row import TableRow

CODE_LENGTH = 6
LONGEST_LINK = 500
TIMER_CHOICES = {0: _("None"), 15: _("15 s"), 20: _("20 s"), 25: _("25 s"), 30: _("30 s")}
RESERVE_CHOICES = {0: _("None"), 30: _("30 s"), 60: _("1 minute"), 180: _("3 minutes")}


class OnTimeout(models.TextChoices):
    STAND_IN = "stand_in", _("A bot plays until they are back")
    PLAY = "play", _("A bot plays one card")
    DROP = "drop", _("The player is out")


class ChatMode(models.TextChoices):
    TEXT = "text", _("Text and reactions")
    REACTIONS = "reactions", _("Reactions only")
    OFF = "off", _("Off")


class Parting(models.TextChoices):
    """Why someone who did not choose to leave is out of a room."""

    HOST = "host"
    STAFF = "staff"
    ABSENCE = "absence"
    NO_SHOW = "no_show"
    REPLACED = "replaced"
    SHUT_OUT = "shut_out"
    BANNED = "banned"
    # Their seat is in another browser: by their link, by a claim, or back where it came from.
    CARRIED = "carried"
    CLAIMED = "claimed"
    RETAKEN = "retaken"
    # The same person came in from another browser.
    ELSEWHERE = "elsewhere"


class HostsChoice(models.TextChoices):
    """Whether someone is in the next game, whoever has waited longest."""

    PLAYS = "plays"
    SITS_OUT = "sits_out"


class TableRules(RuleOptions, Customs):
    """How games are played: in one room, or at every table of an event."""

    turn_seconds = models.PositiveSmallIntegerField(
        _("Turn timer"), choices=TIMER_CHOICES, default=30
    )
    reserve_seconds = models.PositiveSmallIntegerField(
        _("Reserve of time"), choices=RESERVE_CHOICES, default=0
    )
    on_timeout = models.CharField(
        _("When time runs out"), max_length=10, choices=OnTimeout, default=OnTimeout.DROP
    )
    show_counts = models.BooleanField(_("Show card counts"), default=True)

    class Meta:
        abstract = True


# What a room with a host starts with. The fields' own defaults are the strict timer of the rules.
CASUAL_CLOCK = {"turn_seconds": 0, "reserve_seconds": 60, "on_timeout": OnTimeout.STAND_IN}
# Strangers need a timer, as friends do not.
LOBBY_TURN_SECONDS = 30


class RoomQuerySet(models.QuerySet["Room"]):
    def awake(self) -> "RoomQuerySet":
        return self.filter(closed_at=None, is_asleep=False)


class Room(TableRules, TableRow):
    """People playing game after game. Its row is the lock for everything in it."""

    # All that its title and its address are made from.
    NAMING_FIELDS = (
        *("code", "name", "kind_name", "has_default_name", "name_is_fixed"),
        *("round_number", "table_number"),
    )

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, editable=False)
    # Those that its owner has replaced. They still lead its own people here.
    former_codes = models.JSONField(default=list, editable=False)
    # A module of `games.kinds`.
    kind_name = models.CharField(_("kind"), max_length=20, default="casual", editable=False)
    # The room whose second table this is. Its people, its chat and its door are that room's.
    parent = models.ForeignKey(
        "self", models.CASCADE, null=True, editable=False, related_name="second_tables"
    )
    # Where this table's address leads anyone else. It is not changed with the room's link.
    parent_code = models.CharField(max_length=CODE_LENGTH, blank=True, editable=False)
    name = models.CharField(_("Room name"), max_length=40)
    # Nobody typed it, so it is in English, for `title` to translate.
    has_default_name = models.BooleanField(default=False, editable=False)
    # Whose words or name the room's name is, so that it can go when they do.
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="named_rooms",
    )
    # Whoever made it or was handed it, if it is of a kind that may be kept.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="owned_rooms",
    )
    # When everyone has left it sleeps, and does not close. Its owner is then an account.
    is_kept = models.BooleanField(default=False, editable=False)
    is_asleep = models.BooleanField(default=False, editable=False)
    # When someone last came in or dealt, and when they first did so after a long gap.
    used_at = models.DateTimeField(default=timezone.now, editable=False)
    evening_began_at = models.DateTimeField(default=timezone.now, editable=False)
    # When its owner was last told that it will soon be deleted for want of use.
    warned_at = models.DateTimeField(null=True, editable=False)
    # Where its record's months begin and end.
    time_zone = models.CharField(max_length=64, default="UTC", editable=False)
    # The link to its people's voice call, and who pinned it.
    voice_url = models.URLField(max_length=LONGEST_LINK, blank=True, editable=False)
    voice_pinned_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    is_public = models.BooleanField(_("List it in the lobby"), default=False)
    seats = models.PositiveSmallIntegerField(
        _("Seats"),
        default=4,
        validators=[MinValueValidator(MIN_PLAYERS), MaxValueValidator(MAX_PLAYERS)],
    )
    allow_spectators = models.BooleanField(_("Allow spectators"), default=True)
    chat = models.CharField(_("Chat"), max_length=10, choices=ChatMode, default=ChatMode.TEXT)
    accounts_only = models.BooleanField(_("Keep guests out"), default=False)
    # A table of an unlisted event, whose games are not public.
    is_unlisted = models.BooleanField(default=False, editable=False)
    # When it last opened to people whom it had kept out. Earlier chat is not for newcomers.
    widened_at = models.DateTimeField(null=True, editable=False)
    # Set by a moderator: a line for everyone inside, no newcomers, and a name that stays.
    notice = models.CharField(max_length=400, blank=True, editable=False)
    notice_is_staffs = models.BooleanField(default=True, editable=False)
    is_locked = models.BooleanField(default=False, editable=False)
    name_is_fixed = models.BooleanField(default=False, editable=False)
    # The page of the event that this is a table of.
    event_url = models.CharField(max_length=100, blank=True, editable=False)
    # For a title in each reader's language: a daily hand's, or an event's. A final has no table.
    round_number = models.PositiveSmallIntegerField(null=True, editable=False)
    table_number = models.PositiveSmallIntegerField(null=True, editable=False)
    lesson = models.SlugField(blank=True, editable=False)
    # A TV is open, or lately was. It is kept here so that a move need not ask.
    has_screens = models.BooleanField(default=False, editable=False)
    # Numbers every update, so that a socket can tell when it has missed one.
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)
    # The reason of the moderator or club organiser who closed it, if one did.
    closed_because = models.TextField(blank=True, editable=False)
    closed_by_staff = models.BooleanField(default=True, editable=False)

    objects = RoomQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["is_public"],
                condition=models.Q(closed_at=None, is_asleep=False),
                name="awake_rooms",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_name]

    @property
    def home(self) -> "Room":
        """Itself, unless it is only a room's second table."""
        return self.parent or self

    @property
    def title(self) -> str:
        if self.has_default_name:
            return room_names.translated(self.name)
        if self.name_is_fixed:
            return self.name
        place = {"round": self.round_number, "table": self.table_number}
        if self.kind.title:
            return str(self.kind.title) % place
        if not self.round_number:
            return self.name
        return (
            _("Round %(round)d, table %(table)d") % place if self.table_number else str(_("Final"))
        )

    @property
    def title_in_previews(self) -> str:
        """For a chat app, which shows it to whoever the link is passed on to."""
        names_someone = self.has_default_name and room_names.names_a_host(self.name)
        return room_names.translated(room_names.NEUTRAL) if names_someone else self.title

    @property
    def public_name(self) -> str:
        """What outsiders are told: a room may have been renamed since it went private."""
        return self.title if self.is_public else str(self.kind.name_for_outsiders)

    @property
    def voice_site(self) -> str:
        """In Latin letters, so that no site can pass for another."""
        return punycode(urlsplit(self.voice_url).hostname or "")

    @property
    def is_by_ear(self) -> bool:
        """From the slower ranked queue, where bots always keep a slow pace."""
        return self.kind.is_rated and self.turn_seconds == BY_EAR_SECONDS

    @property
    def has_public_games(self) -> bool:
        if self.kind.publicity is Publicity.IF_IN_THE_LOBBY:
            return self.is_public
        return self.kind.publicity is Publicity.ALWAYS and not self.is_unlisted


class Member(TableRow):
    """A person or bot in a room. The row outlives leaving, so coming back keeps the tally."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="memberships"
    )
    bot = models.CharField(max_length=40, blank=True)
    # Its user is a bot account, which plays from its owner's machine.
    is_remote = models.BooleanField(default=False)
    name = models.CharField(max_length=30)
    # Order of arrival, which is also the order round the table.
    position = models.PositiveIntegerField()
    is_host = models.BooleanField(default=False)
    # In a kept room, its owner or someone whom they have named. It outlasts leaving.
    is_cohost = models.BooleanField(default=False)
    # The person that this is, in a room that has a host.
    regular = models.ForeignKey("Regular", models.SET_NULL, null=True, related_name="members")
    only_watching = models.BooleanField(default=False)
    # Their place in the line for a game: see `games.live.rotation`.
    waiting_since = models.DateTimeField(default=timezone.now)
    # When their run of games began, if they were dealt into the latest.
    seated_since = models.DateTimeField(null=True)
    # Their `position` is a place at the table, which whoever replaces them takes.
    has_chair = models.BooleanField(default=False)
    hosts_choice = models.CharField(max_length=10, choices=HostsChoice, blank=True)
    # They are still in this room, and play through a row of theirs in its second table.
    is_at_second_table = models.BooleanField(default=False)
    # At a second table, their row in the room itself.
    stands_for = models.ForeignKey("self", models.SET_NULL, null=True, related_name="doubles")
    online = models.BooleanField(default=True)
    seen_at = models.DateTimeField(default=timezone.now)
    # The web process that last held a socket of theirs, as its `Pulse` names it.
    process = models.CharField(max_length=20, blank=True, db_default="", default="")
    left_at = models.DateTimeField(null=True)
    left_because = models.CharField(max_length=10, choices=Parting, blank=True)
    # The key of the last game that they were removed from, rather than left.
    removed_from = models.CharField(max_length=12, blank=True)
    # They gained or lost the host's role while offline, and have yet to be told.
    missed_handover = models.BooleanField(default=False)
    barred_until = models.DateTimeField(null=True)
    # A moderator's reason. It is empty when the host removed them.
    barred_because = models.CharField(max_length=300, blank=True)
    # By a moderator, for the whole room. `muted_ids` are those whom this member has muted.
    is_silenced = models.BooleanField(default=False)
    muted_ids = models.JSONField(default=list)
    # [from, until] for each time when they could not be here, and something was said.
    unheard = models.JSONField(default=list)
    # That of the page which they last opened here.
    language = models.CharField(max_length=10, default="en")
    # Who now holds the seat that this member had, and may take back.
    seat_went_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="forerunners")
    # The game and seat whose cards they held when the seat left them.
    held_in = models.CharField(max_length=12, blank=True)
    held_seat = models.PositiveSmallIntegerField(null=True)
    # Someone has asked for their seat, and has yet to be answered.
    is_claimed = models.BooleanField(default=False)
    # Not stored: they act for the hosts at one of two tables. See `games.live.two_tables`.
    is_deputy = False
    # They picked this person's name at the door, and a host has yet to answer.
    asks_to_be = models.ForeignKey("Regular", models.SET_NULL, null=True, related_name="askers")
    # The guest who plays from this member's phone, while both are in the room.
    shares_with = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # True only of a copy that `live/passing.py` makes, which is shown the table and no hand.
    is_covered = False

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["room", "user"], name="one_membership_a_room"),
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(is_host=True), name="one_host_a_room"
            ),
        ]
        indexes = [
            # With `seen_at` in any index, each roll call would rewrite every index of the row.
            models.Index(
                fields=["online"],
                condition=models.Q(left_at=None, bot=""),
                name="people_present",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_in_charge(self) -> bool:
        """Whether they may do what a host does."""
        return self.is_host or self.is_cohost or self.is_deputy

    @property
    def is_guest(self) -> bool:
        return self.user is not None and self.user.is_guest

    @property
    def is_bot(self) -> bool:
        return bool(self.bot) or self.is_remote
