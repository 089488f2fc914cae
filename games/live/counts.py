"""How often something has gone short, counted for the whole site by any of its processes."""

import time
from collections.abc import Iterable

from accounts.caches import fleeting, is_redis_down, noting_redis_failure
from games.live import capacity

SHED = "shed"
_SLOT_SECONDS, _SLOTS_AN_HOUR = 300, 12

_shed_told = 0


def add(name: str, times: int = 1) -> bool:
    """False if it could not be counted."""
    if not is_redis_down():
        with noting_redis_failure():
            for key, seconds in ((f"count:{name}", None), (_slot(name, 0), 3600 + _SLOT_SECONDS)):
                if not fleeting.add(key, times, seconds):
                    fleeting.incr(key, times)
            return True
    return False


def total(name: str) -> int:
    """Since Redis started, or in embedded mode this process."""
    return int(fleeting.get(f"count:{name}", 0))


def in_the_last_hour(names: Iterable[str]) -> int:
    slots = [_slot(name, back) for name in names for back in range(_SLOTS_AN_HOUR)]
    return sum(fleeting.get_many(slots).values())


def add_what_was_shed() -> None:
    """Every so often, so that turning a request away costs no call to Redis."""
    global _shed_told
    samples = (sample for family in capacity.SHED.collect() for sample in family.samples)
    here = int(sum(sample.value for sample in samples if sample.name.endswith("_total")))
    if here > _shed_told and add(SHED, here - _shed_told):
        _shed_told = here


def _slot(name: str, back: int) -> str:
    return f"count:{name}:{int(time.time() // _SLOT_SECONDS) - back}"
