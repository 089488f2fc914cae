"""The real settings, with the waiting shortened, for the servers that tests start."""

import os

from config.settings import *  # noqa: F403

TABLE_PAUSE_FACTOR = float(os.environ["TEST_PAUSE_FACTOR"])
OFFLINE_AFTER_SECONDS = 8
BOTS_OFFERED_AFTER_SECONDS = 3
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
