"""A person's figures, as sums to which each further game is added."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

LATEST = 15


class Seat(NamedTuple):
    """Their own, in a game that may still be going on."""

    game_id: int
    finished_at: datetime | None
    is_sealed: bool
    # Whether the reader may be told of it.
    is_listed: bool
    place: int | None
    is_bhaabi: bool
    dropped: bool
    tochoos_given: int
    tochoos_taken: int
    cards_by_a_bot: int


class Rival(NamedTuple):
    """Another seat of the same game."""

    user_id: int | None
    bot: str
    name: str
    is_remote: bool
    is_active: bool | None
    place: int | None

    @property
    def key(self) -> str:
        """A bot's level and name, or a person's id. A deleted account has none."""
        if self.bot:
            return f"{self.bot}:{self.name}"
        return f":{self.user_id}" if self.is_active else ""


class Summary(NamedTuple):
    games: int
    bhaabi_percent: float
    chance_percent: float
    average_place: float
    chance_place: float
    streak: int
    best_streak: int
    tochoos_given: int
    tochoos_taken: int
    drops: int
    cards_by_a_bot: int
    games_with_a_bot: int


@dataclass
class Totals:
    """Plain JSON."""

    games: int = 0
    losses: int = 0
    chances: float = 0
    places: int = 0
    sizes: int = 0
    streak: int = 0
    best_streak: int = 0
    tochoos_given: int = 0
    tochoos_taken: int = 0
    drops: int = 0
    cards_by_a_bot: int = 0
    games_with_a_bot: int = 0
    # Games, the newest first.
    latest: list[int] = field(default_factory=list)
    # By `Rival.key`: the games together, those finished ahead, and 1 for an outside bot.
    met: dict[str, list[int]] = field(default_factory=dict)
    # Those who played in a game that is left out, and so would see other figures.
    met_unlisted: dict[str, int] = field(default_factory=dict)

    def add(self, seat: Seat, rivals: Sequence[Rival]) -> None:
        """In the order in which they finished."""
        if not seat.is_listed:
            self.met_unlisted |= {str(each.user_id): 1 for each in rivals if each.user_id}
            return
        # Dropping out counts as being the Bhaabi: leaving never beats losing.
        has_lost, size, place = seat.is_bhaabi or seat.dropped, 1 + len(rivals), seat.place or 0
        self.games += 1
        self.losses += has_lost
        self.chances += 1 / size
        self.places += place
        self.sizes += size
        self.streak = 0 if has_lost else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.tochoos_given += seat.tochoos_given
        self.tochoos_taken += seat.tochoos_taken
        self.drops += seat.dropped
        self.cards_by_a_bot += seat.cards_by_a_bot
        self.games_with_a_bot += seat.cards_by_a_bot > 0
        self.latest = [seat.game_id, *self.latest[: LATEST - 1]]
        for rival in rivals:
            if key := rival.key:
                games, ahead, _is_remote = self.met.get(key, (0, 0, 0))
                is_ahead = place < (rival.place or 0)
                self.met[key] = [games + 1, ahead + is_ahead, int(rival.is_remote)]

    def summary(self) -> Summary | None:
        if not (games := self.games):
            return None
        return Summary(
            games=games,
            bhaabi_percent=100 * self.losses / games,
            chance_percent=100 * self.chances / games,
            average_place=self.places / games,
            chance_place=(self.sizes / games + 1) / 2,
            streak=self.streak,
            best_streak=self.best_streak,
            tochoos_given=self.tochoos_given,
            tochoos_taken=self.tochoos_taken,
            drops=self.drops,
            cards_by_a_bot=self.cards_by_a_bot,
            games_with_a_bot=self.games_with_a_bot,
        )


def most_met_first(met: tuple[str, list[int]]) -> tuple[int, str]:
    key, (games, *_others) = met
    return -games, key
