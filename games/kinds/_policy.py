from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Publicity(Enum):
    """Whether anyone may open the replays of a room's games."""

    NEVER = auto()
    IF_IN_THE_LOBBY = auto()
    ALWAYS = auto()


@dataclass(frozen=True, kw_only=True)
class Kind:
    """All that one kind of room does differently. What could let someone in has no default."""

    # For staff. Empty where it is enough to say whether the room is in the lobby.
    label: StrOrPromise = ""
    # What a room is called to those who were not in it. Its own name, if it is in the lobby.
    name_for_outsiders: StrOrPromise
    # Shown in each reader's language, in place of the stored name. It may name the `%(round)d`.
    title: StrOrPromise = ""

    # Who may join and watch.
    # Why nobody can come in. Empty if people can.
    refusal_at_the_door: StrOrPromise
    # Another app has the last word on who comes in and who moderates. See `games.rooms.keepers`.
    has_keeper: bool
    # It has no door. Whoever is not in it, or leaves it, is taken to the route of this name.
    own_page: str = ""
    # The door tells an outsider nothing about it, not even its name.
    is_for_members: bool = False
    # Whoever comes in by the door watches, and the keeper gives out the seats.
    is_seated_by_keeper: bool = False

    # Who hosts. The host deals, sets the rules, adds bots, removes people and grants pauses.
    # Such a room is in no hurry: people nudge each other, and a game waits when all are absent.
    is_hosted: bool
    # Its host is a stranger too, so after a short wait any player may deal. See `games.strangers`.
    anyone_may_deal: bool = False
    # Its player is in the ranked queue. Its games are practice, and end when their match is dealt.
    is_for_the_queue: bool = False
    # A set deal with a coach: no chat, no result, and nothing to lose by leaving.
    is_scripted: bool = False
    # For someone whose only opponents are the site's bots.
    gives_hints: bool
    # The site has called its players together, and so keeps its word even when it is full.
    is_dealt_when_full: bool = False

    # Who sees its games.
    publicity: Publicity
    is_rated: bool = False

    # What a timeout does, and how fast bots play.
    # If False, a timeout puts the player out whatever the room's setting.
    allows_stand_in: bool = True
    # A player's clock starts when their table has loaded. If it never does, there is no game.
    waits_for_arrivals: bool = False
    # Their results count, so they think properly even when nobody is watching.
    counts_bots_results: bool = False
    # No person is there, so there are no pauses, and its moves wait on a queue of their own.
    is_unattended: bool = False

    # When it closes.
    closes_when_empty: bool = True
    # Someone who has been offline for longer leaves it.
    keeps_the_absent_for: timedelta = timedelta(minutes=30)
    # Its maker owns it, and if they have an account it can sleep instead. See `games.kept`.
    may_be_kept: bool = False
    closes_when_its_game_is_stopped: bool = False
    # Its one person opened it with a button, and the next such room takes its place.
    is_replaced_by_the_next: bool = False
