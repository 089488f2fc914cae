"""Makes a running site's queues seem full, without the CPU that a crowd would take."""

from contextlib import contextmanager

_FLAG = "seems-full"


@contextmanager
def seeming_full(site):
    flag = site.folder / "data" / _FLAG
    flag.touch()
    try:
        yield
    finally:
        flag.unlink()


def middleware(get_response):
    """Named in the test settings only so as to be run as a site starts."""
    from django.conf import settings
    from django.core.exceptions import MiddlewareNotUsed

    from config.gate.sorting import PAGES
    from games.sockets.lanes import ARRIVALS, LISTENERS, MOST_AHEAD, Rank

    flag = settings.DATA_DIR / _FLAG
    for lane in (PAGES, ARRIVALS, LISTENERS):

        def waiting(up_to=Rank.OTHER, really=lane.waiting):
            is_behind_a_crowd = up_to > Rank.PLAYING and flag.exists()
            return really(up_to) + MOST_AHEAD[up_to] * is_behind_a_crowd

        lane.waiting = waiting
        # Being full would outlast the test, and refuse the next one its game.
        lane._overflow = lambda rank, really=lane._overflow: flag.exists() or really(rank)
    raise MiddlewareNotUsed


def bear_with_a_slow_machine(get_response):
    """Run likewise. Other tests' load must not refuse a game, or lose a player their precedence."""
    from django.core.exceptions import MiddlewareNotUsed

    from games.live import capacity
    from games.sockets import precedence

    capacity._FEWEST_LATE = float("inf")
    precedence._PATIENCE_SECONDS = 30
    raise MiddlewareNotUsed
