"""Settings for tests that run inside pytest's own process."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import SITE_VARIABLES

# A developer's own site must never be touched.
for name in SITE_VARIABLES:
    os.environ.pop(name, None)
if postgres := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = postgres
os.environ["GETAWAY_DATA"] = tempfile.mkdtemp(prefix="getaway-tests-")
atexit.register(shutil.rmtree, os.environ["GETAWAY_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

if postgres:
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
else:
    # A file, because threads cannot race on SQLite's in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
ALLOWED_HOSTS.append("testserver")
# Only a real server has built them.
MIDDLEWARE.remove("config.staticfiles.serve_built_files")
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
