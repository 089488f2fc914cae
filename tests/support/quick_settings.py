"""The real settings, with the waiting shortened, for the servers that tests start."""

import os

from config.settings import *  # noqa: F403
from config.settings import BOT_PATIENCE_SECONDS, CELERY_BEAT_SCHEDULE, DATA_DIR, MIDDLEWARE
from games.bots import helper
from games.bots.daily import picking
from tests.support.full_disk import report_no_space_when_told
from tests.support.push_route import route_pushes

TABLE_PAUSE_FACTOR = float(os.environ["TEST_PAUSE_FACTOR"])
OFFLINE_AFTER_SECONDS = 8
BOTS_OFFERED_AFTER_SECONDS = 3
BOT_PATIENCE_SECONDS = float(os.environ.get("TEST_BOT_PATIENCE", BOT_PATIENCE_SECONDS))
# Most sites would be gone before they had finished. A test that searches has `compiled_search`.
COMPILES_SEARCH_AT_START = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# At its usual low priority it would get almost no CPU while other tests keep every core busy.
helper.PATIENT._niceness = helper.PLAIN._niceness = 0
# Daily deals are picked only when a test asks for one, and with little care.
del CELERY_BEAT_SCHEDULE["games.tasks.pick_daily_deals"]
picking.ROUNDS = ((2, 1),)
route_pushes(DATA_DIR)
report_no_space_when_told(DATA_DIR)
MIDDLEWARE.append("tests.support.filling.middleware")
# Benchmarks and the long fault run keep the real limits.
if "PYTEST_CURRENT_TEST" in os.environ:
    MIDDLEWARE.append("tests.support.filling.bear_with_a_slow_machine")
