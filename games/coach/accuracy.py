"""How often a person chose a good card when it mattered. Only they are ever told."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.coach.blunders import reviews_of
from games.coach.mistakes import ADVICE, Mistake
from games.display.charts import Chart, line_chart
from games.engine import Action
from games.models import Cause, Player, Review, StoredMove

MOST_GAMES = 100
# One game has few choices, so each point of the chart takes in this many.
GAMES_A_POINT = 5
REVIEWED_AT_ONCE = 10


class Reviewed(NamedTuple):
    key: str
    seat: int
    finished_at: datetime
    choices: int
    mistakes: list[dict[str, Any]]

    @property
    def right(self) -> int:
        return self.choices - len(self.mistakes)


class Habit(NamedTuple):
    """The commonest kind of mistake, and the position before the latest of them."""

    kind: Mistake
    times: int
    key: str
    seat: int
    move: int

    @property
    def advice(self) -> str:
        return str(ADVICE[self.kind])


class Accuracy(NamedTuple):
    # The newest first.
    games: list[Reviewed]

    @property
    def choices(self) -> int:
        return sum(game.choices for game in self.games)

    @property
    def right(self) -> int:
        return sum(game.right for game in self.games)

    @property
    def mistakes(self) -> int:
        return self.choices - self.right

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means no mistake."""
        return 100 * self.right // self.choices

    @property
    def course(self) -> list[int]:
        """After each game, the oldest first."""
        newest = reversed(range(len(self.games)))
        return [Accuracy(self.games[at : at + GAMES_A_POINT]).percent for at in newest]

    @property
    def chart(self) -> Chart | None:
        if len(self.games) < 2:
            return None
        course = self.course
        # Steps of 10 from a multiple of 20 put the top of the scale at 100.
        return line_chart([course], round_to=10, span=(min(*course, 80) // 20 * 20, 100))

    @property
    def habit(self) -> Habit | None:
        """Of kinds that are as common, the one that cost most."""
        found = [(game, mistake) for game in self.games for mistake in reversed(game.mistakes)]
        if not found:
            return None
        times = Counter(mistake["kind"] for _game, mistake in found)
        kind = max(
            times, key=lambda k: (times[k], sum(m["cost"] for _game, m in found if m["kind"] == k))
        )
        game, latest = next((game, mistake) for game, mistake in found if mistake["kind"] == kind)
        return Habit(Mistake(kind), times[kind], game.key, game.seat, latest["move"] - 1)


def accuracy_of(user: User) -> Accuracy | None:
    rows: Sequence[Any] = list(
        reviews_of(user)
        .filter(choices__gt=0, game__is_practice=False, game__is_sealed=False)
        .order_by("-game__players__game_id")  # By an index, so that the reading can stop.
        .values_list("game__key", "seat", "game__finished_at", "choices", "mistakes")[:MOST_GAMES]
    )
    games = sorted(map(Reviewed._make, rows), key=lambda game: game.finished_at, reverse=True)
    return Accuracy(games) if games else None


def waiting_for(user: User) -> int:
    due = Review.objects.filter(due_at__isnull=False)
    own = user.seats.filter(game=OuterRef("game"), seat=OuterRef("seat"))
    return due.filter(Exists(own)).count()


def unreviewed_seats(user: User) -> QuerySet[Player]:
    """The latest in which they chose a card, and whose review is neither whole nor on its way."""
    of_the_seat = {"game": OuterRef("game"), "seat": OuterRef("seat")}
    chosen = StoredMove.objects.filter(**of_the_seat, action=Action.PLAY, cause=Cause.CHOICE)
    in_hand = Q(choices__isnull=False) | Q(due_at__isnull=False)
    return (
        user.seats.filter(place__isnull=False, game__is_practice=False, game__is_sealed=False)
        .filter(Exists(chosen), ~Exists(Review.objects.filter(in_hand, **of_the_seat)))
        .order_by("-game_id")[:REVIEWED_AT_ONCE]
    )


def section_for(user: User) -> dict[str, object]:
    """All that `profiles/accuracy.html` shows, in three queries."""
    return {
        "waiting": waiting_for(user),
        "accuracy": accuracy_of(user),
        "unreviewed": unreviewed_seats(user).count(),
        "games_a_point": GAMES_A_POINT,
    }
