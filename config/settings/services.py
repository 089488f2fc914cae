"""The database and Redis, or what stands in for them in embedded mode."""

from typing import Any

from config import environment as env
from config.settings.site import DATA_DIR

DATABASES = {"default": env.database(DATA_DIR)}
REDIS_URL = env.text("REDIS_URL") if env.url("REDIS_URL", "redis", "rediss") else ""
EMBEDDED = not REDIS_URL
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
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# With acknowledgements kept in Redis, a worker that holds a task exits when Redis dies. The sweeps
# find whatever is lost without them.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
# Celery would close the whole connection pool around every task. `config/celery.py` does less.
CELERY_DB_REUSE_MAX = 10**9
