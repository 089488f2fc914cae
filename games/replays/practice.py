"""Playing on from a position in a replay."""

from dataclasses import asdict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.posing import BOT_NAMES
from games.bots import DEFAULT_BOT
from games.bots.roster import VERSIONS
from games.display.customs import loser_word_for
from games.errors import RefusedError
from games.live import play
from games.models import Game, Player, Room
from games.models.room import CASUAL_CLOCK
from games.replays.timeline import timeline_of
from games.rooms import admission, membership
from games.rooms.opening import new_table


def may_play_on(game: Game) -> bool:
    """Friends can be asked into the new room, and its game can be made public."""
    return game.daily_hand is None or game.daily_hand.is_closed


def open_practice(game: Game, move: int, seat: int, user: User) -> Room:
    """Play on after `move` in `seat`. Each bot stays where it sat, and new ones replace people."""
    admission.check_may_play(user)
    if not may_play_on(game):
        raise RefusedError(_("You can play on from a daily hand once its day is over."))
    timeline, players = timeline_of(game), list(game.players.all())
    state, record = timeline.states[move], timeline.record
    if state.outcome or not state.is_in(seat):
        raise RefusedError(_("Choose a player who is still in the game at this move."))
    room = Room(
        kind_name="practice",
        name=gettext_noop("Playing on"),
        has_default_name=True,
        seats=len(players),
        show_counts=game.show_counts,
        is_anticlockwise=game.is_anticlockwise,
        loser_word=loser_word_for(None, game, game.room),
        **CASUAL_CLOCK,
        **asdict(state.rules),
    )
    with new_table(room) as table:
        for player, name in zip(players, _bot_names(game, players), strict=True):
            if player.seat == seat:
                membership.add_person(table, user)
            else:
                level = player.bot if player.bot in VERSIONS else DEFAULT_BOT
                membership.add_bot(table, level, name)
        so_far = record.moves[:move]
        play.begin_game(table, table.lineup, record.setup, game.dealer, practice_after=so_far)
    return room


def _bot_names(game: Game, players: list[Player]) -> list[str]:
    """An upload's names are anybody's text, so a bot takes only one that the site's bots have."""
    kept = [
        p.name if p.name in BOT_NAMES or (p.bot and not game.uploader_id) else "" for p in players
    ]
    unused = (name for name in BOT_NAMES if name not in kept)
    return [name or next(unused) for name in kept]
