from contextlib import ExitStack

import pytest

from tests.support.browser import NO_PIXELS, new_page, running_chromium
from tests.support.relay import running_relay
from tests.support.site import running_site
from tests.support.sitting import Sitting

_running, _browsers = ExitStack(), []


@pytest.fixture
def chromium(pytestconfig):
    """Kept for as long as browser tests follow one another. Each has contexts of its own."""
    if not _browsers:
        flags = ["--host-resolver-rules=MAP *.local 127.0.0.1"]
        flags += [NO_PIXELS] * pytestconfig.getoption("--no-pixels")
        _browsers.append(_running.enter_context(running_chromium(*flags)))
        _running.callback(_browsers.clear)
    yield _browsers[0]
    for context in _browsers[0].contexts if _browsers else ():
        context.close()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(nextitem):
    # While Playwright runs, Django refuses to query in this thread.
    needs = set(nextitem.fixturenames) if nextitem else set()
    if "chromium" not in needs or "django_db_setup" in needs:
        _running.close()


@pytest.fixture
def open_page(chromium):
    """Opens a separate person's browser. A script error in any of them fails the test."""
    errors = []
    yield lambda site, **options: new_page(chromium, site, errors, **options)
    assert errors == []


@pytest.fixture
def relay_to():
    """Starts one person's line to a site."""
    with ExitStack() as relays:
        yield lambda site: relays.enter_context(running_relay(site))


@pytest.fixture
def page(open_page, site):
    return open_page(site)


@pytest.fixture
def unhurried_site(tmp_path):
    """With the pauses that players get."""
    with running_site(tmp_path, pause_factor=1) as site:
        yield site


@pytest.fixture(scope="session")
def _resting_full_site(tmp_path_factory, postgres):
    with running_site(tmp_path_factory.mktemp("full"), postgres) as site:
        yield site


@pytest.fixture
def shared_full_site(_resting_full_site):
    """The full stack, shared as `site` is."""
    with _resting_full_site.awake() as site:
        yield site


@pytest.fixture(params=["site", "shared_full_site"], ids=["embedded", "full stack"])
def either_site(request):
    """The shared site of each mode."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def sit(site, page):
    return lambda *hands, **options: Sitting(site, page, *hands, **options).enter()
