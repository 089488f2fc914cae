"""In embedded mode, reviews and the ladder use the tables' search process."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.bots.helper import Helper, StartingError
from tests.support.processes import wait_until


def test_a_borrower_starts_no_child_and_goes_after_every_table_that_waits():
    lender, borrower = Helper(searches=False), Helper(searches=False)
    borrower.borrow_from(lender)
    patiently = {"wait": 60, "limit": 60}
    try:
        assert borrower.call("os:getpid", **patiently) == lender.process.pid
        assert borrower.process is None
        with ThreadPoolExecutor(3) as threads:
            with lender._lent_turn(60):
                review = threads.submit(borrower.call, "time:monotonic", **patiently)
                time.sleep(0.1)
                moves = [threads.submit(lender.call, "time:monotonic", **patiently) for _ in "ab"]
                wait_until(lambda: len(lender._own_calls) == 2, "both tables")
                # A table that will wait no longer is asked again, and gets no lesser move.
                with pytest.raises(StartingError):
                    lender.call("time:monotonic", wait=0, limit=60)
            assert max(move.result() for move in moves) < review.result()
    finally:
        lender.stop()
