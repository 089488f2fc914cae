import pytest

from tests.support.browser import new_page, running_chromium
from tests.support.site import running_site
from tests.support.sitting import Sitting


@pytest.fixture
def chromium():
    # Not shared between tests: while Playwright runs, Django refuses to query in this thread.
    with running_chromium("--host-resolver-rules=MAP *.local 127.0.0.1") as browser:
        yield browser


@pytest.fixture
def open_page(chromium):
    """Opens a separate person's browser. A script error in any of them fails the test."""
    errors = []
    yield lambda site, **options: new_page(chromium, site, errors, **options)
    assert errors == []


@pytest.fixture
def page(open_page, site):
    return open_page(site)


@pytest.fixture(scope="session")
def unhurried_site(tmp_path_factory):
    """With the pauses that players get."""
    with running_site(tmp_path_factory.mktemp("unhurried"), pause_factor=1) as site:
        yield site


@pytest.fixture
def sit(site, page):
    return lambda *hands, **options: Sitting(site, page, *hands, **options).enter()
