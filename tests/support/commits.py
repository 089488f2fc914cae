"""Commits, for tests that run inside one transaction which is never committed."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction


def in_the_sites_transaction():
    """Django marks the blocks that a test case opens around a test."""
    return any(not block._from_testcase for block in connection.atomic_blocks)


def act_out_commits(monkeypatch):
    """Runs `on_commit` callbacks when the site's own outermost block ends.

    Django itself drops those of a block that is rolled back. An error in a `robust` callback,
    which the site would only log, fails the test.
    """
    register, leave = transaction.on_commit, transaction.Atomic.__exit__

    def run_if_committed():
        if not in_the_sites_transaction() and not connection.needs_rollback:
            due, connection.run_on_commit = connection.run_on_commit, []
            for _savepoints, callback, _robust in due:
                callback()

    def on_commit(callback, **options):
        register(callback)
        run_if_committed()

    def leave_block(block, *error):
        leave(block, *error)
        run_if_committed()

    monkeypatch.setattr(transaction, "on_commit", on_commit)
    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_block)


def only_after_commit(stand_in):
    """Whoever hears of a change before its commit reads the old rows, or ones that never come."""

    def checked(*arguments):
        if in_the_sites_transaction():
            pytest.fail(f"Sent before the commit: {arguments}")
        return stand_in(*arguments)

    return checked


@contextmanager
def rolled_back():
    """What the site does inside still counts as committed, and is then undone."""
    block = transaction.atomic()
    block._from_testcase = True
    with block:
        yield
        transaction.set_rollback(True)
