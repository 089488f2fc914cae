"""Sorts tests by what they use: for `--quick`, and to start long ones first."""

import os
import subprocess

import pytest

from tests.support.schemas import migrated_sqlite

# The fixtures that start a program, beginning with those whose tests take longest.
_PROGRAMS = ("postgres", "own_site", "chromium", "embedded_site", "poor_site", "compiled_search")

# `tests/services/test_full_stack.py` runs these on PostgreSQL.
ON_POSTGRESQL = {
    group: [f"tests/{name}" for name in names.split()]
    for group, names in {
        "games": "live/ rooms/ accounts/ ranked/ replays/ site/test_api.py bots/test_accounts.py",
        "clubs": "events/test_reported_faults.py events/test_pages.py events/test_clubs.py "
        "events/test_one_game_at_a_time.py "
        "moderation/test_cases.py moderation/test_sanctions.py moderation/test_fair_play.py "
        "moderation/test_who_may.py offline/test_receiving.py notifications/",
    }.items()
}


def pytest_addoption(parser):
    parser.addoption(
        "--once", action="store_true", help="leave out embedded runs of what the full stack covers"
    )
    parser.addoption("--quick", action="store_true", help="only tests that start no program")


def pytest_collection_finish(session):
    """Migrating starts a program, so later on it would skip every test that has a database."""
    if session.config.getoption("--quick") and any(map(_uses_the_database, session.items)):
        migrated_sqlite()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with pytest.MonkeyPatch.context() as patch:
        if item.config.getoption("--quick"):
            patch.setattr(subprocess.Popen, "__init__", _leave_out)
        return (yield)


def _leave_out(*arguments, **options):
    """For a test that starts a program by itself, with no fixture to show it."""
    pytest.skip("it starts a program, so only `make test` runs it")


def _first_program(item):
    return next((name for name in _PROGRAMS if name in item.fixturenames), None)


def _shares_the_full_stack(item):
    """One worker runs all of these, so that only one starts it."""
    chosen = getattr(item, "callspec", None) and item.callspec.params.get("either_site")
    return "shared_full_site" in (chosen, *item.fixturenames)


def _place_in_line(item):
    if item.get_closest_marker("long") or _shares_the_full_stack(item):
        return -1
    return (*_PROGRAMS, None).index(_first_program(item))


def _uses_the_database(item):
    return item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames


def _is_covered_on_postgresql(item):
    """Races are run on both, as the two databases lock differently."""
    marker = item.get_closest_marker("django_db")
    is_a_race = "transactional_db" in item.fixturenames or (marker and marker.kwargs)
    is_listed = any(item.nodeid.startswith(tuple(paths)) for paths in ON_POSTGRESQL.values())
    is_run_there = _uses_the_database(item) and not item.get_closest_marker("one_database")
    return is_listed and is_run_there and not is_a_race


def _has_mode(item, *names):
    modes = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return any(mode in names for mode in modes)


def _those_run_twice(items):
    """An embedded run counts only if the same test is also run on the full stack."""
    in_full = {i.function for i in items if _has_mode(i, "full", "full stack", "shared_full_site")}

    def is_covered_on_the_full_stack(item):
        is_slow = item.get_closest_marker("long") or _first_program(item)
        return is_slow and item.function in in_full and _has_mode(item, "embedded", "site")

    return [i for i in items if _is_covered_on_postgresql(i) or is_covered_on_the_full_stack(i)]


def _shares_with_its_module(item):
    fixtures = item._fixtureinfo.name2fixturedefs.values()
    return any(fixture.scope == "module" for overrides in fixtures for fixture in overrides)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in filter(_shares_with_its_module, items):
        item.add_marker(pytest.mark.xdist_group(item.module.__name__))
    for item in filter(_shares_the_full_stack, items):
        item.add_marker(pytest.mark.xdist_group("full stack"))
    yield
    if "TEST_DATABASE_URL" in os.environ:
        items[:] = filter(_uses_the_database, items)
    else:
        items[:] = [item for item in items if not item.get_closest_marker("only_postgresql")]
    if config.getoption("--once"):
        config.hook.pytest_deselected(items=(twice := _those_run_twice(items)))
        items[:] = [item for item in items if item not in twice]
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=list(filter(_first_program, items)))
        items[:] = [item for item in items if not _first_program(item)]
    items.sort(key=_place_in_line)
