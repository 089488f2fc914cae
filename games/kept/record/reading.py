"""A room's games and its people's names, as far as one of its people may be told of them."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from games.kept.record.figures import FIRST_AWAY, GOT_AWAY, LOST, Played
from games.live import tally
from games.models import Audience, Game, Member, Player


class Name(NamedTuple):
    # Empty once their account is deleted.
    text: str
    is_guest: bool = False


def is_an_outsider(reader: Member) -> bool:
    """Anyone can come in from the lobby, and what was played in private before is not for them."""
    return reader.regular is not None and reader.regular.came_from_lobby and not reader.is_cohost


def counted_for(reader: Member) -> QuerySet[Game]:
    games = tally.games_of(reader.room)
    if reader.regular and is_an_outsider(reader):
        since_they_came = Q(finished_at__gte=reader.regular.joined_at)
        return games.filter(since_they_came | Q(audience=Audience.EVERYONE))
    return games


def played(games: QuerySet[Game]) -> list[Played]:
    """Two queries for a whole history, of little but numbers."""
    ended = games.order_by("finished_at", "pk").values_list("pk", "finished_at")
    found = {game_id: Played(at, {}) for game_id, at in ended if at}
    fate = Case(When(tally.LOST, then=LOST), When(place=1, then=FIRST_AWAY), default=GOT_AWAY)
    seats = Player.objects.filter(game__in=games, member__regular__isnull=False)
    for game_id, person, own in seats.order_by().values_list("game", "member__regular", fate):
        # A game may have ended between the queries. Someone who had two seats has the worse fate.
        if (game := found.get(game_id)) and own >= game.fates.get(person, FIRST_AWAY):
            game.fates[person] = own
    return list(found.values())


def names_of(people: Collection[int]) -> dict[int, Name]:
    """As on the list of people: their account's, or else the one that they last came under."""
    members = Member.objects.filter(regular__in=people).exclude(name="")
    best_last = members.order_by("-user__is_guest", "seen_at")
    rows = best_last.values_list("regular", "name", "user__is_guest")
    named = {person: Name(text, bool(is_guest)) for person, text, is_guest in rows}
    return dict.fromkeys(people, Name("")) | named


def to_replay(games: QuerySet[Game], reader: Member) -> QuerySet[Game]:
    """Those that their own user played, and those that are shared or public. The latest first.

    A line may be merged by mistake or claimed at the door, so it opens no game by itself.
    """
    own = Player.objects.filter(user=reader.user_id).values("game")
    is_open = Q(pk__in=own) | ~Q(audience=Audience.PLAYERS)
    return games.filter(is_open, is_sealed=False).order_by("-finished_at", "-pk")
