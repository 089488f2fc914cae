from datetime import datetime
from typing import Any

from ninja import Field, Schema
from pydantic import create_model

from games.engine import OPTIONS, Action, Rules
from games.engine.options import Option
from games.ratings.skill import ESTABLISHED_WITHIN


class Problem(Schema):
    detail: str


def _rule_field(option: Option) -> Any:
    """An option that came with a later format is left out of the records of an earlier one."""
    default = ... if option.format == 1 else getattr(Rules(), option.name)
    return option.kind, Field(default, description=f"{option.label}. {option.help}")


GameRules: Any = create_model(
    "GameRules", __base__=Schema, **{name: _rule_field(each) for name, each in OPTIONS.items()}
)


class GameMove(Schema):
    seat: int
    do: Action
    card: str | None = Field(None, description="With play and draw, such as QH")
    cards: list[str] | None = Field(None, description="With drop: the hand as it was dealt out")


class GameRecord(Schema):
    """The game record: format 2 under house rules, else 1. Lists go by seat, from 0."""

    format: int
    id: str
    rules: GameRules
    hands: list[list[str]]
    leader: int
    dealer: int | None
    moves: list[GameMove]
    players: list[str]
    bots: list[str | None]
    ranked: bool
    finished: datetime
    order: list[int] | None = Field(description="Seats from first to last; null with no result")
    timed_out: list[int] = Field(description="Moves, from 1, made because time ran out")
    left: list[int] = Field(description="Moves, from 1, made for a player who had left")
    stand_in: list[int] = Field([], description="Moves, from 1, a bot made for an absent player")
    fallback: list[int] = Field([], description="Moves steady made for a bot whose search failed")
    hurried: list[int] = Field([], description="Moves steady made for a bot, to finish at once")
    offline: bool = Field(False, description="Played on a device: only its legality is checked")


class Seat(Schema):
    name: str = Field(alias="shown_name")
    is_bot: bool
    place: int | None
    is_bhaabi: bool
    dropped: bool


class GameSummary(Schema):
    id: str = Field(alias="key")
    ranked: bool = Field(alias="is_ranked")
    finished: datetime = Field(alias="finished_at")
    players: list[Seat]


class PlayerRating(Schema):
    points: int
    games: int
    margin: int = Field(description="Half the 95% interval")
    is_provisional: bool = Field(description=f"The margin is over {ESTABLISHED_WITHIN}")
    place: int | None = Field(description="On the all-time leaderboard")


class Profile(Schema):
    name: str
    is_bot: bool
    rating: PlayerRating | None
    games: int = Field(description="Public games, not counting practice")
    bhaabi_percent: float | None
    average_place: float | None


class LeaderboardRow(Schema):
    place: int
    name: str
    points: int
    games: int
    is_provisional: bool
    month_gain: int | None = None


class LadderRow(Schema):
    name: str
    version: str
    owner: str | None = Field(None, alias="account.owner.username")
    points: int
    margin: int | None = Field(alias="margin_points", description="Half the 95% interval")
    games: int
    losses: int
