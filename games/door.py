"""All that another app may ask of the games' services. Everything behind it is free to move.

Beside it, an app may use only what lies under every feature: `engine`, `models`, `errors` and
`pages`. import-linter holds this.
"""

from games.api.schemas import Problem
from games.bots import DEFAULT_BOT
from games.bots.roster import VERSIONS
from games.display.cards import listed
from games.display.names import isolated
from games.display.rules import custom_names, option_names, preset_names
from games.home.engagements import Engagement, add_diary
from games.house_rules.forms import TableRulesForm
from games.live.anchors import anchors
from games.live.background import stop as stop_background_tasks
from games.live.changes import changing_table
from games.live.event_endings import learn_endings_from
from games.live.holdups import unless_stuck
from games.live.one_clock import busy_among, on_the_clock
from games.live.outages import known_up_until, site_resuming
from games.live.overdue import play_out
from games.live.play import begin_game, check_games_may_start
from games.live.results import abort_game
from games.live.table import ChangingTable
from games.management.files import read_input
from games.moderation.renaming import renamed
from games.moderation.sanctions import marks_changed, suspended
from games.news.calls import Call, add_caller
from games.news.subjects import States, Subject, Watches, changed, offer
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words, time_in_words
from games.notifications.kinds import register as register_notification
from games.notifications.telling import notify, withdraw_all_but
from games.ratings import skill
from games.rooms import codes
from games.rooms.chat import check_may_speak
from games.rooms.keepers import Keeper, appoint
from games.rooms.lobby import described
from games.rooms.membership import add_bot, add_person, depart, leave
from games.rooms.opening import NEW_ROOMS, new_table, open_room
from games.rooms.seated import Expected, open_seated_rooms
from games.waits import for_row

__all__ = [
    "DEFAULT_BOT",
    "NEW_ROOMS",
    "VERSIONS",
    "Arguments",
    "Call",
    "ChangingTable",
    "Engagement",
    "Expected",
    "Keeper",
    "NotificationKind",
    "Problem",
    "Rate",
    "States",
    "Subject",
    "TableRulesForm",
    "Watches",
    "Words",
    "abort_game",
    "add_bot",
    "add_caller",
    "add_diary",
    "add_person",
    "anchors",
    "appoint",
    "begin_game",
    "busy_among",
    "changed",
    "changing_table",
    "check_games_may_start",
    "check_may_speak",
    "codes",
    "custom_names",
    "depart",
    "described",
    "for_row",
    "isolated",
    "known_up_until",
    "learn_endings_from",
    "leave",
    "listed",
    "marks_changed",
    "new_table",
    "notify",
    "offer",
    "on_the_clock",
    "open_room",
    "open_seated_rooms",
    "option_names",
    "play_out",
    "preset_names",
    "read_input",
    "register_notification",
    "renamed",
    "site_resuming",
    "skill",
    "stop_background_tasks",
    "suspended",
    "time_in_words",
    "unless_stuck",
    "withdraw_all_but",
]
