"""The database and Redis, or what stands in for them in embedded mode."""

import ssl
from typing import Any

from redis.connection import parse_url

from config import data_folder
from config import environment as env
from config.settings.site import DATA_DIR, PUBLIC_ORIGIN

DATABASES = {"default": env.database(DATA_DIR / data_folder.SQLITE)}
DATABASE_FINGERPRINT = env.fingerprint(*map(DATABASES["default"].get, ("HOST", "PORT", "NAME")))
REDIS_URL = env.text("REDIS_URL") if env.url("REDIS_URL", "redis", "rediss") else ""
EMBEDDED = not REDIS_URL
# Starts every name in Redis, which other sites may share. Pub/sub ignores the database's number.
_redis_number = 0 if EMBEDDED else parse_url(REDIS_URL).get("db", 0)  # type: ignore[no-untyped-call]
_database_name = DATABASES["default"]["NAME"]
REDIS_PREFIX = f"getaway-{env.fingerprint(_redis_number, _database_name, PUBLIC_ORIGIN)}"
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if EMBEDDED:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.embedded.MemoryChannelLayer",
            # The process has one channel. Any expiry would take it out of every room's group.
            "CONFIG": {"capacity": 10_000, "expiry": 10**9, "group_expiry": 10**9},
        }
    }
else:
    # The list-based Redis layer closes idle sockets under redis-py 8 and costs twice the CPU.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.layer.RedisChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": REDIS_PREFIX},
        }
    }

CELERY_BROKER_URL = REDIS_URL or "memory://"
if REDIS_URL.lower().startswith("rediss:"):
    # Celery would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# With acknowledgements kept in Redis, a worker that holds a task exits when Redis dies. The sweeps
# find whatever is lost without them.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False, "global_keyprefix": f"{REDIS_PREFIX}:"}
CELERY_BROKER_TRANSPORT_OPTIONS |= {"socket_timeout": 5, "socket_connect_timeout": 5}
# Celery would close the whole connection pool around every task. `config/celery.py` does less.
CELERY_DB_REUSE_MAX = 10**9
