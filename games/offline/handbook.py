"""All that the table on the device takes from the live one, as JSON, in the active language."""

from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.posing import BOT_NAMES
from accounts.preferences import PREFERENCE_FIELDS, LoserWord, TochooWord
from games.display import cards, names, rules
from games.display.catalogue import CATALOGUE
from games.display.fragments import remembered
from games.display.lessons import LESSON_BOT, LESSONS
from games.display.levels import LEVELS
from games.display.reason_catalogue import VERDICT_REASONS
from games.engine import OPTIONS
from games.engine.cards import PACK
from games.engine.record import Record, record_to_json
from games.engine.rules import USUAL_RULES
from games.live import pacing, takes
from games.live.play import HARMLESS_BEFORE
from games.models import SavedRules
from games.models.rules import PRESET_OPTIONS, Customs
from games.offline.blanks import Wording, with_blanks
from games.offline.markup import Known, compiled
from games.rooms import last_table
from games.rooms.opening import AGAINST_BOTS

# Buttons post to a room's addresses, which the page answers itself. No real code is this long.
ROOM_CODE = "THISDEVICE"

_OF_THE_TABLE = """
    actions count direction hand held knowledge last_trick no_seat occupant onlooker play question
    remedy seat status trick why
"""
# Each fragment's template, and those of its variables that are always the same offline.
FRAGMENTS: dict[str, Known] = {
    **{f"table/{name}": {} for name in _OF_THE_TABLE.split()},
    "parts/card": {},
    "table/result": {"is_only_shown": True, "standing": None},
    "rooms/between": {
        "my_wait": "",
        **dict.fromkeys(["i_am_host", "again"], True),
        **dict.fromkeys(["unseated", "spare_bots", "too_few", "only_watching", "may_watch"], False),
    },
    "rooms/coach": {},
    "rooms/name": {"chat": "off"},
    "rooms/people": {"code": ROOM_CODE, "i_am_host": False},
    "rooms/rules": {"code": ROOM_CODE, "i_am_host": False, "is_on_device": True},
    "rooms/tally": {"record_of": ""},
    "offline/unsaved": {},
}


@remembered
def handbook() -> dict[str, Any]:
    return {
        "templates": {name: compiled(f"{name}.html", known) for name, known in FRAGMENTS.items()},
        "sentences": _sentences(),
        "words": _words(),
        "rules": _rules(),
        "lessons": _lessons(),
        "lesson_bot": LESSON_BOT,
        "bot_names": BOT_NAMES,
        "code": ROOM_CODE,
        "buttons": _buttons(),
        "how_to_play": reverse("offline_rules"),
        "usual_settings": {name: getattr(User(), name) for name in PREFERENCE_FIELDS},
        "first_table": last_table.of(None).choices,
        "seconds": _seconds(),
        "harmless_before": {action: sorted(moves) for action, moves in HARMLESS_BEFORE.items()},
        "only_too_early": [refusal.name.lower() for refusal in takes.ONLY_TOO_EARLY],
    }


def _wording(text: StrOrPromise) -> Wording:
    return with_blanks(lambda blanks: text % blanks)


def _sentences() -> dict[str, Wording]:
    notices = {f"take.{name}": _(wording) for name, wording in takes.NOTICES.items()}
    # No game is reviewed on the device.
    wordings = (CATALOGUE | notices).items()
    return {key: _wording(text) for key, text in wordings if key not in VERDICT_REASONS}


def _words() -> dict[str, object]:
    return {
        "cards": {card: cards.card_name(card) for card in PACK},
        "suits": cards.SUIT_NAMES,
        "ranks": cards.RANK_NAMES,
        "suit_held": _wording(cards.SUIT_HELD),
        "separator": cards.SEPARATOR,
        "you": names.YOU,
        "bot": _wording(names.A_BOT),
        "guest": _("Guest"),
        "tochoo": dict(TochooWord.choices),
        "bhaabi": dict(LoserWord.choices),
        "levels": LEVELS,
        "against_bots": _(AGAINST_BOTS),
        "saved": _("Your settings are saved."),
        "unfinished": _("You have an unfinished game"),
        "stand_in": _("This device could not run the Strong bots, so a Steady one stood in."),
        "rough_hint": _("It is only a quick guess."),
        "is_right_to_left": get_language_bidi(),
    }


def _rules() -> dict[str, object]:
    def customs(**chosen: object) -> Customs:
        return SavedRules(**chosen)

    return {
        "options": {
            name: [
                {
                    "value": setting,
                    "row": rules.option_row(option, setting),
                    "clause": "" if setting == getattr(USUAL_RULES, name) else _(value.clause),
                }
                for setting, value in option.values.items()
            ]
            for name, option in OPTIONS.items()
        },
        "presets": PRESET_OPTIONS,
        "preset_names": {word: rules.preset_names(customs(loser_word=word)) for word in LoserWord},
        "anticlockwise": rules.custom_names(customs(is_anticlockwise=True)),
        "says_loser": rules.custom_names(customs(loser_word=LoserWord.LOSER)),
        "differences": list(map(_wording, rules.DIFFERENCES)),
        "and_the_last": _wording(rules.AND_THE_LAST),
        "headings": {"preset": _("Rules"), "seats": _("Seats")},
        "place": [_("Played on"), _("This device, with no need of a connection")],
    }


def _lessons() -> list[dict[str, object]]:
    return [
        {
            "slug": slug,
            "title": _wording(_(lesson.title)),
            "point": lesson.point,
            "record": record_to_json(Record(lesson.setup)),
        }
        for slug, lesson in LESSONS.items()
    ]


def _buttons() -> dict[str, dict[str, str]]:
    """What a post to each address means."""
    return {
        reverse("room_start", args=[ROOM_CODE]): {"do": "deal"},
        reverse("room_leave", args=[ROOM_CODE]): {"do": "leave"},
        reverse("play_bots"): {"kind": "bots"},
        **{reverse("start_lesson", args=[s]): {"kind": "lesson", "slug": s} for s in LESSONS},
    }


def _seconds() -> dict[str, object]:
    return {
        "deal": pacing.DEAL_SECONDS,
        "after": pacing.TRICK_SECONDS,
        "thinking": pacing.THINKING_SECONDS,
        "factor": settings.TABLE_PAUSE_FACTOR,
    }
