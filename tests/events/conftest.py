import pytest


@pytest.fixture(autouse=True)
def _no_waiting(settings, no_nudges):
    settings.TABLE_PAUSE_FACTOR = 0
