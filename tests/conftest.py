import gc
from datetime import timedelta
from importlib import import_module
from unittest.mock import AsyncMock

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from games.bots import helper
from games.live import background, broadcast
from games.news import subjects
from tests.support.commits import act_out_commits, only_after_commit
from tests.support.processes import running_postgres
from tests.support.schemas import copy_sqlite_to
from tests.support.site import running_site

pytest_plugins = ["tests.support.sorting"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--no-pixels", action="store_true", help="save CPU, and blank screenshots")


def pytest_collection_finish():
    """As the server does: a full collection would walk every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which --no-skips forbids: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _fresh_rate_limits_and_language():
    cache.clear()
    translation.deactivate()  # Django's test client leaves its last request's language on.


@pytest.fixture
def wait(time_machine):
    """Time stands still but for this."""
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


@pytest.fixture
def no_nudges(monkeypatch):
    """Bots move only when the test tells them to."""
    monkeypatch.setattr(background, "run_task_later", only_after_commit(lambda *args: None))


@pytest.fixture
def sent(monkeypatch, db, no_nudges):
    """What goes to the channel layer, as (member's name, message), once its change commits."""
    messages = []

    async def note(envelopes):
        messages.extend((member.name, message) for member, message in envelopes)

    def run_at_once(work):
        next(work.__await__(), None)

    monkeypatch.setattr(broadcast, "_send", note)
    for module in (broadcast, subjects):
        monkeypatch.setattr(module, "_post", AsyncMock())
    monkeypatch.setattr(background, "run_task", only_after_commit(lambda *args: None))
    monkeypatch.setattr(background, "run_on_loop", only_after_commit(run_at_once))
    act_out_commits(monkeypatch)
    return messages


@pytest.fixture(scope="session")
def compiled_search():
    """Compiled once and cached, so that no test's helper is still starting when it is needed."""
    import_module("games.bots.search.warming").warm_up()
    helper.PATIENT._niceness = 0  # As in quick_settings.py.
    yield
    helper.QUICK.stop()
    helper.PATIENT.stop()


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database is handed over with its tables made."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    if connection.vendor == "sqlite":
        copy_sqlite_to(connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def embedded_site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("embedded")) as site:
        yield site


@pytest.fixture
def site(embedded_site):
    """One running site shared by many tests. Each must leave its log free of tracebacks."""
    with embedded_site.awake():
        yield embedded_site


@pytest.fixture
def full_site(tmp_path, postgres):
    """PostgreSQL, Redis, Daphne, two Celery workers and beat, for this test alone."""
    with running_site(tmp_path, postgres) as site:
        yield site


@pytest.fixture(params=["embedded", "full stack"])
def own_site(request, tmp_path):
    """A site in each mode, which the test may kill."""
    postgres = request.getfixturevalue("postgres") if request.param == "full stack" else None
    with running_site(tmp_path, postgres) as site:
        yield site
