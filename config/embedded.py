"""What stands in for Redis and Celery beat when the whole site is one process."""

import asyncio
import time

from channels.layers import InMemoryChannelLayer
from django.conf import settings

from config.celery import app
from games.live import background


class MemoryChannelLayer(InMemoryChannelLayer):
    """The stock layer scans every channel on each send; once a second is enough."""

    _cleaned_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._cleaned_at >= 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


async def run_beat_schedule() -> None:
    app.loader.import_default_modules()
    entries = settings.CELERY_BEAT_SCHEDULE.values()
    await asyncio.gather(*(_repeat(entry["task"], entry["schedule"]) for entry in entries))


async def _repeat(task_name: str, seconds: float) -> None:
    while True:
        await asyncio.wrap_future(background.run_task(task_name))
        await asyncio.sleep(seconds)
