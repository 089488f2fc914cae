"""The real settings, except that a deal is cut to a few cards, so that many games end soon.

If `CARDS_ONCE` names a file, deals are whole until that file exists.
"""

import os
from dataclasses import replace
from pathlib import Path

from config.settings import *  # noqa: F403
from games import engine
from games.engine.cards import in_pack_order
from games.engine.chance import SYSTEM_RANDOM

_whole_deal = engine.deal


def _short_deal(*arguments, **options):
    setup, size = _whole_deal(*arguments, **options), int(os.environ["CARDS"])
    if "CARDS_ONCE" in os.environ and not Path(os.environ["CARDS_ONCE"]).exists():
        return setup
    hands = (SYSTEM_RANDOM.sample(hand, size) for hand in setup.hands)
    return replace(setup, hands=tuple(map(in_pack_order, hands)))


engine.deal = _short_deal
